import { UserError } from '../../model/errors.ts';
import { counted } from '../../model/wording.ts';
import { tapHttp, tapStdio } from '../../service/traffic/tap.ts';
import type { Action } from '../action.ts';
import { printLines, printResult, table } from '../output.ts';
import { stopSignals, withTerminalWork } from '../terminal-work.ts';

interface Options {
  port?: string;
  host?: string;
  allowHost?: string[];
  server?: string;
}

const say = (line: string): void => printLines([line], process.stderr);

export const run: Action<Options> = async ({ operands: [url, ...more], command, options }) => {
  const { register, server, host, allowHost: allowHosts } = options;
  if (more.length > 0 || Boolean(url) === command.length > 0) {
    throw new UserError('Give the tap one server: its URL, or its command after --.');
  }
  // Under npx one Ctrl-C arrives twice, and the second must not end the tap before it has written its record.
  for (const signal of stopSignals) process.on(signal, () => {});
  if (!url) {
    const streams = { command, input: process.stdin, output: process.stdout };
    const code = await withTerminalWork(({ signal }) => tapStdio({ register, server, signal, onGap: say }, streams));
    // The host sees the server's own exit code, as it would without the tap.
    process.once('exit', () => {
      process.exitCode = code;
    });
    return;
  }
  const port = Number(options.port ?? 0);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) throw new UserError('--port takes a number up to 65535.');
  if (server) await requireServer(register, server);
  const onListening = (address: string): void => {
    printLines([address], options.json ? process.stderr : process.stdout);
    say('Point clients at that URL. Ctrl-C stops the tap.');
  };
  const state = await withTerminalWork(({ signal }) =>
    tapHttp({ register, server, url, host, port, allowHosts, signal, onListening, onGap: say }),
  );
  const findings = state.callers.flatMap(({ caller, checks }) =>
    checks
      .filter(({ status }) => status === 'fail' || status === 'warn')
      .map(({ status, id, detail }) => [caller ?? 'unidentified', status, id, detail]),
  );
  printResult(options, state, () => [
    `Saw ${counted(state.calls, 'call')} from ${counted(state.callers.length, 'caller')}.`,
    ...state.gaps,
    ...(findings.length > 0 ? table(['caller', 'status', 'check', 'detail'], findings) : []),
  ]);
};

async function requireServer(register: string | undefined, name: string): Promise<void> {
  const { withContext } = await import('../../service/context.ts');
  const { findComponent } = await import('../../service/find-component.ts');
  await withContext({ register }, (ctx) => findComponent(ctx.result(), name, 'server'));
}
