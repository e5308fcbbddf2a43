import type { LiveEndpoint } from '../../model/endpoint.ts';
import { unique } from '../../model/lists.ts';
import type { Plan } from '../../model/plan.ts';
import type { PlannedCall } from '../../model/scenario.ts';
import { redactCommand, redactText, redactUrl } from '../../scanners/secrets/redact.ts';
import { isSecretName, maskValue } from '../../scanners/secrets/redact-shapes.ts';
import { filled, type Values } from '../../scanners/verify/placeholders.ts';
import { type PlanDocument, readPlan, resolvePlan, valuesIn } from '../../scanners/verify/read-plan.ts';
import { plannedCalls } from '../../scanners/verify/scenarios/all.ts';
import type { Context } from '../context.ts';
import { addressesOf, asRegistered, type PlanTarget, type Standing, standingOf, targetOfPlan } from './target.ts';

export const mostPlanMegabytes = 1;

export interface PlanText {
  text: string;
  /** For errors. */
  fileName: string;
  /** Where relative paths start. */
  folder: string;
}

export interface DryRun {
  server: string;
  addresses: string[];
  /** The variables and stored credentials that it reads. */
  variables: string[];
  /** The ports that the run listens on. */
  listens: string[];
  standing: Standing;
  needsConfirmation: boolean;
  tools: string[];
  calls: PlannedCall[];
}

export interface Prepared {
  document: PlanDocument;
  values: Values;
  target: PlanTarget;
  dryRun: DryRun;
}

/** A command is shown with its folder and environment, since they too decide what runs. */
function inFull(live: LiveEndpoint, plan: Plan, values: Values): string {
  if ('url' in live) return redactUrl(filled(live.url, values));
  const environments = [live.env, ...Object.values(plan.identities ?? {}).map(({ env }) => env)];
  const settings = environments
    .flatMap((env) => Object.entries(env ?? {}))
    .map(([name, value]) => `${name}=${isSecretName(name) ? maskValue(value, () => {}, name) : redactText(value)}`);
  return `${[...settings, ...redactCommand(live.command)].join(' ')} (in ${live.cwd})`;
}

/** Reads and checks a plan, and lists what it would do. It contacts nothing. */
export async function preparePlan(ctx: Context, { text, fileName, folder }: PlanText): Promise<Prepared> {
  const document = readPlan(text, fileName);
  const plan = document.value;
  const own = await resolvePlan(document);
  const named = await targetOfPlan(ctx, document, folder);
  const { written } = named;
  const values = 'url' in written ? { ...(await valuesIn(written.url)), ...own } : own;
  const target = asRegistered(ctx, named, values);
  const standing = standingOf(ctx, plan, target, values);
  const calls = plannedCalls(plan);
  const dryRun = {
    server: target.name,
    addresses: unique(addressesOf(plan, target).map((live) => inFull(live, plan, values))),
    variables: Object.keys(own),
    listens: [plan.tracing, plan.downstream].flatMap((each) => (each ? String(each.listen) : [])),
    standing,
    needsConfirmation: standing === 'production' || standing === 'unapproved',
    tools: unique(calls.flatMap(({ method, name }) => (method === 'tools/call' && name) || [])),
    calls,
  };
  return { document, values, target, dryRun };
}
