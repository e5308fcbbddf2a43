import { keepingFailures } from '../../audit/keeping-failures.ts';
import { hostForCaller, hostName } from '../../knowledge/hosts.ts';
import { callerAlias, hostAlias } from '../../model/aliases.ts';
import type { Component } from '../../model/estate.ts';
import { nameKey } from '../../model/keys.ts';
import type { ClientFindings } from '../../model/trial.ts';
import type { Context } from '../context.ts';
import { componentsNamed, findComponent, fullName, hasRole } from '../find-component.ts';
import { addComponent } from '../inventory/entries.ts';
import type { Judged } from './findings.ts';

/** Where a test was stored, or why it was not. */
export type Filing = { stored: true; id: string; name: string; isNew: boolean } | { stored: false; why: string };

export const notStored = (why: string): Filing => ({ stored: false, why });

/** Refuses a name that several clients have, before anything is run. A name that none has makes a new client. */
export function checkClientName(ctx: Context, named: string | undefined): void {
  if (named !== undefined && componentsNamed(ctx.result(), named).length > 0)
    findComponent(ctx.result(), named, 'client');
}

function clientsCalling(ctx: Context, name: string): Component[] {
  const result = ctx.result();
  const host = hostForCaller(name);
  const claims = result.components.filter(
    (each) => hasRole(each, 'client') && each.declared.callerNames?.some((known) => nameKey(known) === nameKey(name)),
  );
  const keys = [name, callerAlias(name), ...(host ? [hostAlias(host), hostName(host)] : [])];
  return [claims, ...keys.map((key) => componentsNamed(result, key, 'client'))].find((found) => found.length > 0) ?? [];
}

/** The client that the user named, else the one that answers to the name it gave itself, else a new one. */
export async function clientFor(
  ctx: Context,
  named: string | undefined,
  identity: ClientFindings['identity'],
): Promise<Filing> {
  const name = named ?? identity?.name;
  if (!name) return notStored('The client gave no name: say which it is with --client NAME.');
  const [found, ...others] = named ? componentsNamed(ctx.result(), named, 'client') : clientsCalling(ctx, name);
  if (others.length > 0) return notStored(`Several clients answer to "${name}": say which it is with --client NAME.`);
  if (found) return { stored: true, id: found.id, name: fullName(found), isNew: false };
  const host = named ? undefined : hostForCaller(name);
  const input = host ? { name: hostName(host), kind: 'host' as const } : { name, kind: 'client' as const };
  const { id } = await addComponent(ctx, input);
  return { stored: true, id, name: input.name, isNew: true };
}

export async function storeClientTest(
  ctx: Context,
  named: string | undefined,
  { findings, exchanges }: Judged,
): Promise<Filing> {
  if (findings.era === 'unknown') return notStored('The era is unknown, so any earlier test stands.');
  const filing = await clientFor(ctx, named, findings.identity);
  if (!filing.stored) return filing;
  const earlier = findComponent(ctx.result(), filing.id).clientTest;
  if (findings.transport === 'stdio' && earlier && earlier.body.transport !== 'stdio') {
    return notStored('The register keeps one test of a client, and its test over HTTP covers more.');
  }
  const checks = keepingFailures(findings.checks, earlier?.body.checks ?? []);
  ctx.observe([{ kind: 'client-test', place: filing.id, body: { client: filing.id, ...findings, checks }, exchanges }]);
  return filing;
}
