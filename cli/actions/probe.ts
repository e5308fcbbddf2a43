import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { NewObservation } from '../../model/observation.ts';
import type { ProbeReport } from '../../model/probe.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { probeMany } from '../../service/probe/probe-many.ts';
import type { ProbeTarget } from '../../service/probe/probe-one.ts';
import { parseHeaders, typedTarget } from '../../service/probe/typed-targets.ts';
import type { Action, CommonOptions } from '../action.ts';
import { type NetworkFlags, networkFrom } from '../network-flags.ts';
import { type ProbePrinting, printProbes } from '../probe-output.ts';
import { postponeOptimising } from '../short-run.ts';
import { withTerminalWork } from '../terminal-work.ts';
import { millisecondsOf } from '../timeout-flag.ts';

interface Options extends NetworkFlags, ProbePrinting {
  quick?: boolean;
  header?: string[];
  save?: boolean;
  timeout?: string;
  readResource?: boolean;
  oauth?: boolean;
}

async function save(
  targets: ProbeTarget[],
  observations: NewObservation[],
  options: Options & CommonOptions,
): Promise<void> {
  const [{ withContext }, { saveTyped }] = await Promise.all([
    import('../../service/context.ts'),
    import('../../service/probe/save-typed.ts'),
  ]);
  const probes = targets.flatMap(({ live }, index) =>
    observations[index] ? { live, observation: observations[index] } : [],
  );
  await withContext(options, (ctx) => saveTyped(ctx, probes, networkFrom(options)));
}

export const run: Action<Options> = async ({ operands, command, options }) => {
  const headers = parseHeaders(options.header ?? []);
  const lives: LiveEndpoint[] = [
    ...operands.map((url) => ({ url, headers })),
    ...(command.length > 0 ? [{ command }] : []),
  ];
  if (lives.length === 0) throw new UserError('Give a URL, or a command after --.');
  postponeOptimising();
  const machine = thisMachine();
  const targets = lives.map((live) => typedTarget(live, machine));
  const { quick, readResource, oauth: expectsOAuth } = options;
  const probeOptions = {
    quick,
    readResource,
    expectsOAuth,
    findingsOnly: !options.save && !options.wire,
    timeout: millisecondsOf(options.timeout),
    network: networkFrom(options),
  };
  const [observations, isCancelled] = await withTerminalWork(
    async (work) => [await probeMany(targets, probeOptions, work), work.signal.aborted] as const,
  );

  const probed = observations.map(({ body, exchanges = [] }) => ({ report: body as ProbeReport, exchanges }));
  printProbes(probed, options);
  if (isCancelled) throw new UserError('Cancelled.');
  if (options.save) await save(targets, observations, options);
  if (probed.some(({ report }) => report.checks.some(({ status }) => status === 'fail'))) return 1;
  const [unjudged, ...others] = probed.flatMap(({ report: { target, checks } }) => {
    const open = checks[0]?.status === 'unknown' ? checks[0] : checks.find(({ blocked }) => blocked);
    return open ? { target, detail: open.detail } : [];
  });
  if (!unjudged) return 0;
  throw new UserError(
    `${unjudged.target}${others.length > 0 ? ` (and ${others.length} more)` : ''}: ${unjudged.detail}`,
  );
};
