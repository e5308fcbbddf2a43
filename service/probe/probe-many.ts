import { setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { NewObservation } from '../../model/observation.ts';
import type { ProbeRun } from '../../model/probe.ts';
import type { Work } from '../../model/vocabulary.ts';
import { readAccess } from './access-file.ts';
import { type ProbeOptions, type ProbeTarget, probeOne } from './probe-one.ts';

/** Endpoints under way at one time. Commands count as one origin: this machine. */
const atOnce = { perOrigin: 4, full: 64, quick: 128 };

export function observationOf(place: string, { report, exchanges }: ProbeRun): NewObservation {
  return { kind: report.era === 'unknown' ? 'probe-gap' : 'probe', place, body: report, exchanges };
}

function originOf({ endpoint: { url } }: ProbeTarget): string {
  return url && URL.canParse(url) ? new URL(url).origin : (url ?? '');
}

/** One observation for each target, in their order. After a cancel, only those that had finished. */
export async function probeMany(
  targets: readonly ProbeTarget[],
  options: ProbeOptions,
  work: Work,
): Promise<NewObservation[]> {
  const { signal } = work;
  setMaxListeners(0, signal);
  const withAccess = { ...options, access: readAccess() };
  const overall = pLimit(options.quick ? atOnce.quick : atOnce.full);
  const origins = new Map<string, LimitFunction>();
  let done = 0;
  const probe = async (target: ProbeTarget): Promise<NewObservation[]> => {
    // It rejects only when cancelled.
    const run = signal.aborted ? undefined : await probeOne(target, withAccess, signal).catch(() => undefined);
    if (!run) return [];
    done += 1;
    work.progress({ message: `Probed ${run.report.target}`, done, total: targets.length });
    return [observationOf(target.endpoint.key, run)];
  };
  if (targets.length > 0) work.progress({ message: 'Probing', done, total: targets.length });
  const observations = targets.map((target) => {
    const origin = originOf(target);
    const ownTurn = origins.get(origin) ?? pLimit(atOnce.perOrigin);
    origins.set(origin, ownTurn);
    // The origin's turn comes first, so that a queue at one origin takes no place from the others.
    return ownTurn(() => overall(probe, target));
  });
  return (await Promise.all(observations)).flat();
}
