import { blocksHolding } from '../../db/traffic-hops.ts';
import { UserError } from '../../model/errors.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import { type Hop, type Outcome, outcomeLabels } from '../../model/recording.ts';
import { traceIdIn } from '../../scanners/traffic/call.ts';
import { hopsOf } from '../../scanners/traffic/hops.ts';
import type { Context } from '../context.ts';

export interface Trace {
  traceId: string;
  outcome: Outcome;
  summary: string;
  /** Each step comes after the one that caused it. */
  hops: (Hop & { depth: number })[];
}

const mostHops = 2_000;
/** The most telling first. */
const failures: Outcome[] = ['authorization', 'negotiation', 'stream', 'tool', 'outage', 'rejected', 'error'];

export function findTrace(ctx: Context, text: string): Trace {
  const traceId = traceIdIn(text.trim().toLowerCase());
  if (!traceId || !/^[\da-f]{32}$/.test(traceId)) {
    throw new UserError('A trace id is 32 hexadecimal digits, alone or inside a traceparent.');
  }
  const { components } = ctx.result();
  const found = blocksHolding(ctx.store.db, traceId).flatMap((block) => {
    const server = components.find(
      ({ kind, traffic }) =>
        (kind === 'server' || kind === 'gateway') && traffic.some(({ endpoint }) => endpoint === block.endpoint),
    );
    return hopsOf(block, traceId).map((hop) =>
      hop.spanId ? hop : { ...hop, service: hop.caller, peer: server?.name },
    );
  });
  if (found.length === 0) throw new UserError(`No imported log or tap has recorded the trace ${traceId}.`);
  const inTime = uniqueBy(found, (hop) => hop.spanId ?? hop).sort((left, right) => compareText(left.at, right.at));
  const hops = asTree(inTime.slice(0, mostHops));
  const calls = hops.filter(({ role }) => role !== 'host' && role !== 'downstream');
  const fellBack = calls.some(({ method, outcome }) => method === 'initialize' && outcome === 'served');
  const telling = calls.filter(({ method }) => !fellBack || method !== 'server/discover');
  const failed = failures.map((kind) => telling.findLast(({ outcome }) => outcome === kind)).find(Boolean);
  const outcome = failed?.outcome ?? (calls.some((hop) => hop.outcome === 'served') ? 'served' : 'unknown');
  const codes = [failed?.status, failed?.code].filter(Boolean).join(', ');
  const where = failed
    ? ` in ${[failed.method ?? 'a call', failed.tool].filter(Boolean).join(' ')}${codes && ` (${codes})`}`
    : '';
  return { traceId, outcome, summary: `${outcomeLabels[outcome]}${where}.`, hops };
}

/** A span that is not MCP's belongs to the host until a server has been passed, and is downstream after. */
function asTree(hops: readonly Hop[]): Trace['hops'] {
  const ids = new Set(hops.map(({ spanId }) => spanId));
  const below = (parent: Hop, depth: number, isPastServer: boolean): Trace['hops'] => {
    const children = hops.filter(({ parentId }) => parentId && parentId === parent.spanId);
    const role = parent.role === 'host' && isPastServer ? 'downstream' : parent.role;
    return [
      { ...parent, role, depth },
      ...children.flatMap((hop) => below(hop, depth + 1, isPastServer || role === 'server')),
    ];
  };
  return hops.filter(({ parentId }) => !parentId || !ids.has(parentId)).flatMap((root) => below(root, 0, false));
}
