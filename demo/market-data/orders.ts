import { createHash, randomUUID } from 'node:crypto';
import {
  createRequestStateCodec,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type RequestStateCodec,
  requireScopes,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { answer, type Replica, readOnly, refusal, type Serving } from './shared.ts';

const OrderRequest = z.object({
  key: z.string().describe('An idempotency key: the same key never places a second order'),
  symbol: z.string(),
  quantity: z.int().positive(),
  venue: z.string().meta({ 'x-mcp-header': 'Venue' }).optional(),
  approveWithinSeconds: z.number().positive().max(300).default(300),
});
type OrderRequest = z.infer<typeof OrderRequest>;

export interface Order {
  id: string;
  user: string;
  key: string;
  digest: string;
  approvalId?: string;
}

/** Travels through the client as `requestState`, so it is signed, and bound to its user and its exact order. */
interface Approval {
  id: string;
  digest: string;
  expiresAt: number;
}

/** `verify` goes in the server's options, so that no handler sees a state that was not checked. */
export function approvalCodec({ backend, local, faults }: Replica, user: string): RequestStateCodec<Approval | null> {
  const key = (faults.has('input.round-trip') ? local : backend).approvalKey;
  const bind = faults.has('input.state-principal') ? undefined : (): string => user;
  const codec = createRequestStateCodec<Approval | null>({ key, bind });
  if (!faults.has('input.state-tamper')) return codec;
  const trust = (error: Error): null => {
    if (error.message === 'bind') throw error;
    return null;
  };
  return { ...codec, verify: (state, ctx) => codec.verify(state, ctx).catch(trust) };
}

export function addOrders(serving: Serving): void {
  const { server, user, backend, faults } = serving;
  const mine = (): Order[] => backend.orders.filter((order) => order.user === user);

  server.registerTool(
    'submit_order',
    {
      description: 'Places an order once a person has approved it',
      inputSchema: OrderRequest,
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
      scopeChallenge: requireScopes('trade'),
    },
    (request, ctx) => {
      const digest = createHash('sha256').update(JSON.stringify(request)).digest('base64url');
      const approval = ctx.mcpReq.requestState<Approval | null>();
      const response = inputResponse(ctx.mcpReq.inputResponses, 'approval');
      if (approval === undefined || response.kind !== 'elicit') return askApproval(serving, request, digest, ctx);
      if (approval && approval.digest !== digest && !faults.has('input.state-arguments')) {
        return refusal('That approval was given for another order.');
      }
      if (approval && approval.expiresAt < Date.now() && !faults.has('input.state-replay')) {
        return refusal('That approval has expired. Submit the order again.');
      }
      const approved = response.action === 'accept' && response.content?.approve === true;
      if (!approved && !faults.has('input.no-approval')) return answer({ placed: false });

      // Nothing is awaited between the look-up and the write. In a database: a unique index on user and key.
      const earlier = faults.has('transport.retry-once') ? undefined : mine().find(({ key }) => key === request.key);
      if (earlier && earlier.digest !== digest) return refusal('That key was used for another order.');
      const isSpent = approval && mine().some(({ approvalId }) => approvalId === approval.id);
      if (isSpent && !earlier) return askApproval(serving, request, digest, ctx);
      const id = earlier?.id ?? `order-${backend.orders.length + 1}`;
      if (!earlier) backend.orders.push({ id, user, key: request.key, digest, approvalId: approval?.id });
      return answer({ placed: true, orderId: id });
    },
  );

  server.registerTool('count_orders', { description: 'Counts your orders', annotations: readOnly }, () =>
    answer({ count: mine().length }),
  );
}

async function askApproval(
  serving: Serving,
  { quantity, symbol, approveWithinSeconds }: OrderRequest,
  digest: string,
  ctx: ServerContext,
): Promise<InputRequiredResult> {
  const { faults, user } = serving;
  const password = faults.has('input.shape') && { password: { type: 'string' as const } };
  const approval = inputRequired.elicit({
    message: `Buy ${quantity} ${symbol}?`,
    requestedSchema: {
      type: 'object',
      properties: { approve: { type: 'boolean' }, ...password },
      required: ['approve'],
    },
  });
  const offersRoots = JSON.stringify(ctx.mcpReq.envelope ?? {}).includes('"roots"');
  const roots = faults.has('deprecation.input-features') && offersRoots && { roots: inputRequired.listRoots() };
  const expiresAt = Date.now() + approveWithinSeconds * 1000;
  return inputRequired({
    inputRequests: { approval, ...roots },
    requestState: await approvalCodec(serving, user).mint({ id: randomUUID(), digest, expiresAt }, ctx),
  });
}
