import type { ComponentInput } from '../../model/component-input.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { groupBy, uniqueBy } from '../../model/lists.ts';
import type { NewObservation } from '../../model/observation.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import type { Context } from '../context.ts';
import { endpointRow, enter } from './entries.ts';
import { recordProbes } from './record-probes.ts';

export interface ProbeToSave {
  live: LiveEndpoint;
  observation: NewObservation;
  fields?: Pick<Partial<ComponentInput>, 'name' | 'environment' | 'owner'>;
}

/** Puts endpoints that were probed by hand in the register, with what was found. Gives their components' ids. */
export async function saveProbes(ctx: Context, typed: readonly ProbeToSave[]): Promise<string[]> {
  // A later audit may start from another folder.
  const probes = uniqueBy(typed, ({ observation }) => observation.place).map((probe) => ({
    ...probe,
    live: 'command' in probe.live ? { ...probe.live, cwd: probe.live.cwd ?? process.cwd() } : probe.live,
  }));
  const sharingName = groupBy(probes, ownName);
  const rows = probes.map((probe) => {
    const name = ownName(probe);
    return endpointRow(ctx, probe.live, probe.fields ?? {}, sharingName.get(name)?.length === 1 ? name : undefined);
  });
  const planned = await enter(ctx, rows);
  recordProbes(
    ctx,
    probes.map(({ live, observation }) => ({
      ...observation,
      place: describeEndpoint(live, { machine: thisMachine() }).key,
    })),
  );
  return planned.map(({ id }) => id);
}

function ownName({ observation }: ProbeToSave): string | undefined {
  return observation.kind === 'probe' ? observation.body.identity?.name.trim() : undefined;
}
