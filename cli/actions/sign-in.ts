import { UserError } from '../../model/errors.ts';
import { openInBrowser, type SignInInput, signIn } from '../../service/probe/sign-in.ts';
import type { Action } from '../action.ts';
import { type NetworkFlags, networkFrom } from '../network-flags.ts';
import { printLines, printResult } from '../output.ts';
import { withTerminalWork } from '../terminal-work.ts';

type Options = NetworkFlags & Omit<SignInInput, 'url' | 'port' | 'network'> & { port?: string; open: boolean };

export const run: Action<Options> = async ({ operands: [url = ''], options }) => {
  const port = Number(options.port ?? 0);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) throw new UserError('--port takes a number up to 65535.');
  const show = (address: string): void => {
    printLines(['Sign in at this address:', address], process.stderr);
    if (options.open) openInBrowser(address);
  };
  const done = await withTerminalWork(({ signal }) =>
    signIn({ ...options, url, port, network: networkFrom(options) }, signal, show),
  );
  printResult(options, done, () => [`Signed in to ${done.endpoint} through ${done.issuer}.`]);
};
