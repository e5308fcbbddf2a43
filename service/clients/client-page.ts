import type { ClientTestReport } from '../../model/trial.ts';
import type { Instant } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';

export interface ClientPage {
  isHost: boolean;
  last: { observation: number; at: Instant; report: ClientTestReport; exchanges: Exchange[] } | null;
}

export function clientPage(ctx: Context, id: string): ClientPage {
  const { kind, clientTest: test } = findComponent(ctx.result(), id, 'client');
  return {
    isHost: kind === 'host',
    last: test && {
      observation: test.id,
      at: test.lastAt,
      report: test.body,
      exchanges: ctx.store.observations.exchanges(test.id),
    },
  };
}
