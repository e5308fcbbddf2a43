import { UserError } from '../../model/errors.ts';
import type { Work } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import { probeMany } from '../probe/probe-many.ts';
import { liveEndpointOf } from './approvals.ts';
import { recordProbes } from './record-probes.ts';

/** Probes one approved endpoint of a component, without waiting for a whole audit. */
export async function probeAgain(ctx: Context, { id, key }: { id: string; key: string }, work: Work): Promise<void> {
  const state = findComponent(ctx.result(), id).endpoints.find(({ endpoint }) => endpoint.key === key);
  if (!state) throw new UserError('That endpoint is no longer a part of this component.');
  const live = await liveEndpointOf(ctx, state);
  recordProbes(ctx, await probeMany([{ endpoint: state.endpoint, live }], {}, work));
}
