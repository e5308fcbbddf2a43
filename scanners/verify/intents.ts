import type { Call, Entry, Plan, Section } from '../../model/plan.ts';
import type { PlannedCall } from '../../model/scenario.ts';
import { redactText } from '../secrets/redact.ts';
import type { Stage } from './stage.ts';

export type Who = 'first' | 'second' | 'anonymous' | 'otherAudience' | 'expired' | 'underScoped';

/** A request that a scenario may send, once or several times. */
export interface Intent {
  /** A tool call, a resource to read, or a method that names neither. */
  what: Call | { resource: string } | string;
  purpose: string;
  /** The first identity unless given. */
  who?: Who;
  /** Another of the plan's addresses. */
  via?: { name: string; url: string };
}

/** By role. One that the plan gives no input for is left unset. */
export type Intents = Record<string, Intent | false | undefined>;

export interface Scenario<Name extends Section> {
  intents(entry: Entry<Name>, plan: Plan): Intents;
  run(stage: Stage<Name>, entry: Entry<Name>): Promise<void>;
}

export function hasSecond(plan: Plan): boolean {
  return Object.keys(plan.identities ?? {}).length > 1;
}

export function witnessIntent({ witness }: { witness?: Call }): Intents {
  return { witness: witness && { what: witness, purpose: 'Count the effects so far' } };
}

export function replicaIntents(plan: Plan, what: Call, purpose: string): Intents {
  const replicas = (plan.replicas ?? []).map((url, index) => [
    `replica-${index + 1}`,
    { what, via: { name: `replica ${index + 1}`, url }, purpose },
  ]);
  return Object.fromEntries(replicas);
}

const tokenNames = {
  otherAudience: 'token for another audience',
  expired: 'expired token',
  underScoped: 'under-scoped token',
};

export function describeIntent(id: string, { what, purpose, who = 'first', via }: Intent, plan: Plan): PlannedCall {
  const [first = 'you', second = ''] = Object.keys(plan.identities ?? {});
  const about = {
    id,
    purpose,
    who: { first, second, anonymous: 'anonymous', ...tokenNames }[who],
    via: via?.name ?? 'server',
  };
  if (typeof what === 'string') return { ...about, method: what, name: null, arguments: null };
  if ('resource' in what)
    return { ...about, method: 'resources/read', name: redactText(what.resource), arguments: null };
  return {
    ...about,
    method: 'tools/call',
    name: what.tool,
    arguments: redactText(JSON.stringify(what.arguments ?? {})),
  };
}
