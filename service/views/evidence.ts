import type { StoredObservation } from '../../db/observations.ts';
import { UserError } from '../../model/errors.ts';
import type { Instant } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Context } from '../context.ts';

export interface StoredEvidence {
  observation: StoredObservation;
  exchanges: Exchange[];
  /** When it was last found to be so. Null once a later observation has replaced it. */
  confirmedAt: Instant | null;
  /** Every state that the same place was found in, newest first. */
  history: { id: number; at: Instant }[];
}

export function viewEvidence(ctx: Context, id: number): StoredEvidence {
  const { observations } = ctx.store;
  const observation = observations.get(id);
  if (!observation) throw new UserError(`This register has no observation ${id}.`);
  return {
    observation,
    exchanges: observations.exchanges(id),
    confirmedAt: ctx.records().observations.find((seen) => seen.id === id)?.lastAt ?? null,
    history: observations.history(observation.kind, observation.place, 20).map(({ id, at }) => ({ id, at })),
  };
}
