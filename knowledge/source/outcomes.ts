import { unique } from '../../model/lists.ts';
import type { Signal } from '../../model/scan.ts';
import type { Role, Transport } from '../../model/vocabulary.ts';
import type { EraEffect } from './site.ts';
import { sites } from './sites.ts';

export interface Outcome {
  effect: EraEffect;
  transport: Transport | null;
  /** The names that a signal for it can carry. */
  names: string[];
  notIn: string[];
}

const all = unique(Object.values(sites).flat());

/** Everything that code can do to the era of one SDK's client or server. */
export function outcomesOf(sdk: string, role: Role): Outcome[] {
  return all
    .filter((site) => site.sdk === sdk && site.role === role)
    .flatMap(({ effect, transport = null, names, notIn = [], settings = [] }) => [
      ...(effect === 'transport' || effect === 'undecided' ? [] : [{ effect, transport, names, notIn }]),
      ...settings.flatMap((setting) =>
        setting.meanings.map(([, meant]) => ({
          effect: meant,
          transport: setting.transport ?? transport,
          names: [...names, ...(setting.at ?? []).map(String), setting.setter ?? ''],
          notIn: setting.notIn ?? [],
        })),
      ),
    ]);
}

const dated = all.filter(({ before }) => before);

/** The version from which a signal no longer holds, if there is one. */
export function endOfSignal({ sdk, transport, match }: Signal): string | undefined {
  return dated.find((site) => site.sdk === sdk && site.transport === transport && site.names.includes(match))?.before;
}
