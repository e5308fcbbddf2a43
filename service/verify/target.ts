import { createHash } from 'node:crypto';
import type { Endpoint, LiveEndpoint } from '../../model/endpoint.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { Component, EndpointState } from '../../model/estate.ts';
import type { Plan } from '../../model/plan.ts';
import { at } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import { addressOf } from '../../model/wording.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import { filled, type Values } from '../../scanners/verify/placeholders.ts';
import type { PlanDocument } from '../../scanners/verify/read-plan.ts';
import type { Context } from '../context.ts';
import { findComponent, fullName } from '../find-component.ts';
import { liveEndpointOf } from '../inventory/approvals.ts';
import { liveEndpointIn } from '../inventory/read-input.ts';

export interface PlanTarget {
  /** What a person calls it, and types to confirm it. */
  name: string;
  /** With its variables still unresolved. */
  written: LiveEndpoint;
  endpoint: Endpoint;
}

/** Whether a run may start without asking, and why. */
export type Standing = 'loopback' | 'non-production' | 'production' | 'unapproved';

const production = /(?<!\b(?:non|not|pre)[\s_-]?)(?:\b|_)(?:prod|prd|live)/i;
const loopbackHost = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

function describe(live: LiveEndpoint): Endpoint {
  return describeEndpoint(live, { machine: thisMachine() });
}

/** The endpoint of a server that a plan runs against: the one that a person entered, before any that was found. */
export function plannedEndpoint({ endpoints, declared }: Component): EndpointState | undefined {
  const probed = endpoints.find(({ current }) => current);
  return endpoints.find(({ endpoint }) => endpoint.key === declared.endpoint?.key) ?? probed ?? endpoints[0];
}

/** A relative working folder starts at `base`. */
export async function findTarget(ctx: Context, server: Plan['server'], base: string): Promise<PlanTarget> {
  if (typeof server !== 'string' || /^(?:\w+:\/\/|\$\{)/.test(server)) {
    const written = liveEndpointIn(typeof server === 'string' ? { url: server } : server, base) as LiveEndpoint;
    const endpoint = describe(written);
    return { name: addressOf(endpoint), written, endpoint };
  }
  const component = findComponent(ctx.result(), server, 'server');
  const state = plannedEndpoint(component);
  if (!state) throw new UserError(`${component.name} has no URL or command in the register.`);
  return { name: fullName(component), written: await liveEndpointOf(ctx, state), endpoint: state.endpoint };
}

export async function targetOfPlan(ctx: Context, { value, fail }: PlanDocument, base: string): Promise<PlanTarget> {
  const target = await findTarget(ctx, value.server, base).catch((error) => fail(['server'], messageOf(error)));
  const isHttp = 'url' in target.written;
  for (const path of [['replicas'], ['gateway'], ['rollback', 'url']]) {
    if (!isHttp && at(value as Json, ...path)) fail(path, 'this needs a server that is reached over HTTP');
  }
  for (const [name, { headers, env }] of Object.entries(value.identities ?? {})) {
    if (isHttp ? env : headers)
      fail(['identities', name], `for this server an identity takes "${isHttp ? 'headers' : 'env'}"`);
  }
  return target;
}

/** Every address that a run sends to, the server's first. */
export function addressesOf(plan: Plan, { written }: PlanTarget): LiveEndpoint[] {
  const others = [...(plan.replicas ?? []), plan.gateway, plan.rollback?.url];
  return [written, ...others.flatMap((url) => (url ? { url } : []))];
}

/** One server may be written in several ways: by another loopback name, or with another query or last slash. */
function placeOf(url: string | null): string | null {
  if (!url || !URL.canParse(url)) return null;
  const { hostname, port, pathname } = new URL(url);
  return `${loopbackHost.test(hostname) ? 'loopback' : hostname}:${port}${pathname.replace(/\/$/, '')}`;
}

/** A result belongs to the registered server that a URL leads to, however the plan spells that URL. */
export function asRegistered(ctx: Context, target: PlanTarget, values: Values): PlanTarget {
  if (!('url' in target.written)) return target;
  const url = filled(target.written.url, values);
  const known = ctx.result().components.flatMap(({ endpoints }) => endpoints.map(({ endpoint }) => endpoint));
  if (!URL.canParse(url) || known.some(({ key }) => key === target.endpoint.key)) return target;
  const { protocol, search } = new URL(url);
  const isSame = (other: Endpoint): boolean =>
    placeOf(other.url) === placeOf(url) &&
    new URL(other.url ?? '').protocol === protocol &&
    new URL(other.url ?? '').search === search &&
    [null, thisMachine()].includes(other.machine);
  const { key } = describe({ url });
  return { ...target, endpoint: known.find((other) => other.key === key) ?? known.find(isSame) ?? target.endpoint };
}

function approvalOf(plan: Plan, target: PlanTarget, values: Values): { key: string; digest: string } {
  const reached = addressesOf(plan, target).map((live) => ('url' in live ? filled(live.url, values) : live));
  // An identity's environment can change what a command runs.
  const environments = Object.values(plan.identities ?? {})
    .map(({ env }) => env ?? {})
    .filter((env) => Object.keys(env).length > 0);
  const digest = createHash('sha256')
    .update(JSON.stringify([reached, environments]))
    .digest('hex');
  return { key: `non-production:${target.endpoint.key}`, digest };
}

export function standingOf(ctx: Context, plan: Plan, target: PlanTarget, values: Values): Standing {
  const urls = addressesOf(plan, target).map((live) => ('url' in live ? filled(live.url, values) : null));
  const places = urls.flatMap((url) => placeOf(url) ?? []);
  const isReached = ({ endpoint }: EndpointState): boolean =>
    endpoint.key === target.endpoint.key || places.includes(placeOf(endpoint.url) ?? '');
  const { components } = ctx.result();
  if (
    components.some(({ environment, endpoints }) => production.test(environment ?? '') && endpoints.some(isReached))
  ) {
    return 'production';
  }
  if (urls.every((url) => placeOf(url)?.startsWith('loopback:'))) return 'loopback';
  const { key, digest } = approvalOf(plan, target, values);
  return ctx.approvals.all().get(key) === digest ? 'non-production' : 'unapproved';
}

/** It lapses when the plan's addresses change. */
export function approveNonProduction(ctx: Context, plan: Plan, target: PlanTarget, values: Values): void {
  ctx.approvals.grant([approvalOf(plan, target, values)]);
}
