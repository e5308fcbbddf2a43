import { z } from 'zod';
import { unique } from '../../model/lists.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import { editComponent } from '../inventory/entries.ts';
import { needed } from './inputs.ts';

export const PairingInput = z.object({ client: needed('name the client'), server: needed('name the server') });

/** Adds a server to those that a client is said to use. */
export function addPairing(ctx: Context, { client, server }: z.infer<typeof PairingInput>): Promise<void> {
  const { id, revision, declared } = findComponent(ctx.result(), client, 'client');
  const uses = unique([...(declared.uses ?? []), findComponent(ctx.result(), server, 'server').id]);
  return editComponent(ctx, { id, revision, fields: { uses } });
}
