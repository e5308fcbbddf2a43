import { hash } from 'node:crypto';
import type { Endpoint, LiveEndpoint } from '../../model/endpoint.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { Component, EndpointState } from '../../model/estate.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { Source } from '../../model/scan.ts';
import { listed } from '../../model/wording.ts';
import type { Context } from '../context.ts';
import { nearMatches } from '../find-component.ts';
import { LiveEntries } from './live-entries.ts';
import { sortSources, sourceApprovalKey } from './source-approvals.ts';
import { digestOf, type Target, targetsOf } from './targets.ts';

/** Something that waits for this user's approval, in full. */
export interface Waiting {
  /** Short enough to type. It changes with the entry, so what is approved is what was shown. */
  id: string;
  type: 'url' | 'command' | 'source';
  name: string;
  component: string | null;
  /** Where it was found. */
  origin: string;
  endpoint: Endpoint | null;
  source: Source | null;
  /** The host name by which it can be approved with others. Null where it has to be approved by itself. */
  domain: string | null;
}

export interface Skipped {
  name: string;
  reason: string;
}

export interface ApprovalChoice {
  /** Ids, component names or URLs. */
  names?: readonly string[];
  domains?: readonly string[];
  all?: boolean;
}

interface Pending extends Waiting {
  key: string;
  target: Target | null;
}

export function waitingForApproval(ctx: Context): Waiting[] {
  return pending(ctx).map(shown);
}

export async function approve(
  ctx: Context,
  choice: ApprovalChoice,
): Promise<{ approved: Waiting[]; skipped: Skipped[] }> {
  const entries = new LiveEntries(ctx);
  const granted: (Pending & { digest: string })[] = [];
  const skipped: Skipped[] = [];
  for (const each of chosen(pending(ctx), choice)) {
    try {
      granted.push({ ...each, digest: each.target ? digestOf(await entries.read(each.target)) : '' });
    } catch (error) {
      skipped.push({ name: each.name, reason: messageOf(error) });
    }
  }
  ctx.approvals.grant(granted.map(({ key, digest }) => ({ key, digest })));
  return { approved: granted.map(shown), skipped };
}

/** The real entries of all approved endpoints, read at this moment. */
export async function approvedTargets(
  ctx: Context,
): Promise<{ targets: { endpoint: Endpoint; live: LiveEndpoint }[]; skipped: Skipped[] }> {
  const granted = ctx.approvals.all();
  const entries = new LiveEntries(ctx);
  const targets: { endpoint: Endpoint; live: LiveEndpoint }[] = [];
  const skipped: Skipped[] = [];
  for (const { component, state } of endpointsInUse(ctx)) {
    try {
      const live = await readApproved(ctx, state, granted, entries);
      if (live) targets.push({ endpoint: state.endpoint, live });
    } catch (error) {
      skipped.push({ name: component.name, reason: messageOf(error) });
    }
  }
  return { targets, skipped };
}

export async function liveEndpointOf(ctx: Context, state: EndpointState): Promise<LiveEndpoint> {
  const live = await readApproved(ctx, state, ctx.approvals.all(), new LiveEntries(ctx));
  if (live) return live;
  const what = state.endpoint.url ?? 'Its command';
  throw new UserError(
    targetsOf(state).length > 0
      ? `${what} is waiting for your approval: give it under Sources, or with "mcp-estate approve".`
      : `${what} cannot be reached from this machine.`,
  );
}

async function readApproved(
  ctx: Context,
  state: EndpointState,
  granted: Map<string, string>,
  entries: LiveEntries,
): Promise<LiveEndpoint | null> {
  const target = targetsOf(state).find(({ key }) => granted.has(key));
  if (!target) return null;
  const live = await entries.read(target);
  if (digestOf(live) === granted.get(target.key)) return live;
  ctx.approvals.revoke([target.key]);
  throw new UserError('Its entry has changed since you approved it: approve it again.');
}

function endpointsInUse(ctx: Context): { component: Component; state: EndpointState }[] {
  const all = ctx
    .result()
    .components.filter(({ state }) => state !== 'retired')
    .flatMap((component) => component.endpoints.map((state) => ({ component, state })));
  return uniqueBy(all, ({ state }) => state.endpoint.key);
}

function pending(ctx: Context): Pending[] {
  const granted = ctx.approvals.all();
  const sources = sortSources(ctx).waiting.map((source): Pending => {
    const key = sourceApprovalKey(source);
    const origin = `a ${source.kind} source in the register`;
    return {
      id: idOf(key),
      key,
      type: 'source',
      name: source.locator,
      component: null,
      origin,
      endpoint: null,
      source,
      domain: null,
      target: null,
    };
  });
  const endpoints = endpointsInUse(ctx).flatMap(({ component, state }): Pending[] => {
    const targets = targetsOf(state);
    const [target] = targets;
    if (!target || targets.some(({ key }) => granted.has(key))) return [];
    const { key, endpoint } = target;
    const domain =
      endpoint.url && endpoint.variables.length === 0 && URL.canParse(endpoint.url)
        ? new URL(endpoint.url).hostname
        : null;
    const type = endpoint.url ? 'url' : 'command';
    return [
      {
        id: idOf(key),
        key,
        type,
        name: component.name,
        component: component.id,
        origin: originOf(target),
        endpoint,
        source: null,
        domain,
        target,
      },
    ];
  });
  return [...sources, ...endpoints];
}

function chosen(all: Pending[], { names = [], domains = [], all: everything }: ApprovalChoice): Pending[] {
  if (everything) return all;
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const namesOf = ({ id, name, endpoint }: Pending): string[] =>
    [id, name, endpoint?.url ?? id].map((each) => each.toLowerCase());
  const byName = all.filter((each) => namesOf(each).some((name) => wanted.has(name)));
  const matched = new Set(byName.flatMap(namesOf));
  const missing = names.find((name) => !matched.has(name.toLowerCase()));
  if (missing !== undefined) {
    throw new UserError(
      `Nothing named "${missing}" is waiting for approval${nearMatches(
        missing,
        all.map(({ name }) => name),
      )}.`,
    );
  }
  for (const name of wanted) {
    // A config in any scanned repository can give its command the name of a server that the user trusts.
    const meant = byName.filter((each) => namesOf(each).includes(name));
    if (meant.some(({ component, domain }) => domain === null && meant.some((each) => each.component !== component)))
      throw new UserError(
        `"${name}" is ambiguous: approve by id, of ${listed(
          meant.map(({ id }) => id),
          8,
        )}.`,
      );
  }
  const byDomain = domains.flatMap((typed) => {
    const parent = typed
      .trim()
      .toLowerCase()
      .replace(/^\*?\./, '');
    const found = all.filter(
      ({ domain }) =>
        domain === parent || (parent.includes('.') && /[a-z]/.test(parent) && domain?.endsWith(`.${parent}`)),
    );
    if (found.length === 0) throw new UserError(`No URL on ${typed} is waiting that can be approved by domain.`);
    return found;
  });
  return uniqueBy([...byName, ...byDomain], ({ key }) => key);
}

function originOf({ origin }: Target): string {
  if (origin.from === 'config') return `${origin.entry.file} in ${origin.source.locator}`;
  return origin.from === 'traffic' ? 'traffic' : (origin.file ?? 'the register');
}

function idOf(key: string): string {
  return hash('sha256', key, 'hex').slice(0, 12);
}

function shown({ id, type, name, component, origin, endpoint, source, domain }: Pending): Waiting {
  return { id, type, name, component, origin, endpoint, source, domain };
}
