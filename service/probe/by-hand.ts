import type { NetworkAccess } from '../../model/access.ts';
import { UserError } from '../../model/errors.ts';
import type { JobHandle } from '../../model/job.ts';
import type { ProbeReport, ProbeRun } from '../../model/probe.ts';
import type { Context } from '../context.ts';
import type { ProbeToSave } from '../inventory/save-probes.ts';
import { readPasted } from './pasted.ts';
import { observationOf } from './probe-many.ts';
import { type ProbeTarget, probeOne, targetName } from './probe-one.ts';
import { saveTyped } from './save-typed.ts';
import { parseHeaders, typedTarget } from './typed-targets.ts';

export interface ProbeInput {
  /** A URL, a command or a config entry. */
  target: string;
  headers?: string;
  quick?: boolean;
  readResource?: boolean;
  expectsOAuth?: boolean;
  timeout?: number;
  network?: NetworkAccess;
}

export interface ShownRun extends ProbeRun {
  id: string;
  /** The run before this one, or else what the register has. */
  previous: ProbeReport | null;
}

interface KeptRun {
  target: ProbeTarget;
  network: NetworkAccess | undefined;
  run: ProbeRun;
}

const runsKept = 20;
/** In memory only: these hold the real secrets, which the page is never given back. */
const keptRuns = new WeakMap<Context, Map<string, KeptRun>>();

export function keptRun(ctx: Context, id: string): KeptRun {
  const kept = keptRuns.get(ctx)?.get(id);
  if (!kept) throw new UserError('That probe is no longer known: run it again.');
  return kept;
}

export function startProbe(
  ctx: Context,
  { target: pasted, headers = '', ...options }: ProbeInput,
): JobHandle<ShownRun, ProbeReport> {
  const target = typedTarget(readPasted(pasted, parseHeaders(headers.split(/\r?\n/))));
  const { key } = target.endpoint;
  const runs = keptRuns.get(ctx) ?? new Map<string, KeptRun>();
  keptRuns.set(ctx, runs);
  return ctx.jobs.start(`Probing ${targetName(target.endpoint)}`, async (work) => {
    work.progress({ message: 'Finding the era' });
    const onEra = (report: ProbeReport): void => {
      work.publish(report);
      work.progress({ message: 'Running the checks' });
    };
    const run = await probeOne(target, { ...options, onEra }, work.signal);
    const earlier = [...runs.values()].findLast((kept) => kept.target.endpoint.key === key)?.run.report;
    const id = crypto.randomUUID();
    runs.set(id, { target, network: options.network, run });
    for (const old of [...runs.keys()].slice(0, -runsKept)) runs.delete(old);
    return { ...run, id, previous: earlier ?? ctx.store.observations.history('probe', key, 1)[0]?.body ?? null };
  });
}

export async function saveRun(ctx: Context, id: string, fields: ProbeToSave['fields']): Promise<{ id: string }> {
  const { target, run, network } = keptRun(ctx, id);
  const [saved] = await saveTyped(
    ctx,
    [{ live: target.live, observation: observationOf(target.endpoint.key, run), fields }],
    network,
  );
  if (!saved) throw new UserError(`Nothing was saved: ${run.report.reason}`);
  return { id: saved };
}
