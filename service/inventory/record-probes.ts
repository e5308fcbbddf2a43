import { keepingFailures } from '../../audit/keeping-failures.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { NewObservation } from '../../model/observation.ts';
import type { ProbeReport } from '../../model/probe.ts';
import type { Context } from '../context.ts';

/** Stores probes. What one did not get to look at stays as the last one found it. */
export function recordProbes(ctx: Context, probes: readonly NewObservation[]): void {
  if (probes.length === 0) return;
  const earlier = new Map(
    ctx.records().observations.flatMap(({ kind, place, body }) => (kind === 'probe' ? [[place, body]] : [])),
  );
  ctx.observe(
    probes.map((probe) => {
      const last = earlier.get(probe.place);
      return probe.kind === 'probe' && last ? { ...probe, body: withKnownFacts(probe.body, last) } : probe;
    }),
  );
}

function withKnownFacts(found: ProbeReport, last: ProbeReport): ProbeReport {
  const report = { ...found, checks: keepingFailures(found.checks, last.checks) };
  if (!found.quick) return report;
  // A quick probe does not look for tools, deprecated features or replicas that disagree.
  const features = uniqueBy([...found.features, ...last.features], ({ feature }) => feature);
  const mixed = last.era === 'mixed' && { era: last.era, reason: last.reason };
  return { ...report, ...mixed, features, tools: last.tools };
}
