import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CheckResult } from '../../model/check.ts';
import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import type { TimelineEntry } from '../../model/scenario.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { readPlan, refuseWrittenSecrets } from '../../scanners/verify/read-plan.ts';
import type { Context } from '../context.ts';
import { componentsNamed, findComponent, fullName } from '../find-component.ts';
import { readUserFile } from '../inventory/read-user-file.ts';
import { writeWholeFile } from '../write-file.ts';
import { mostPlanMegabytes, type Prepared, preparePlan } from './prepare.ts';
import { plannedEndpoint } from './target.ts';
import { type FaultSwitch, faultsOf } from './twin.ts';

export interface ServerPlan {
  server: string;
  text: string;
}

export interface PlanPage {
  /** What a plan calls this server. Null where it has no endpoint to run one against. */
  name: string | null;
  text: string | null;
  file: string;
  /** Set for the demo's twin. */
  faults: FaultSwitch[] | null;
  last: { at: Instant; target: string; checks: CheckResult[]; timeline: TimelineEntry[] } | null;
}

const fileName = 'The plan';

/** Plans are kept beside the register, not in it: a register that is passed on brings nothing to run. */
function fileOf(ctx: Context, { id, aliases }: Component): string {
  const named = (alias: string): string =>
    join(`${ctx.store.file}.plans`, `${createHash('sha256').update(alias).digest('hex').slice(0, 16)}.yaml`);
  return aliases.map(named).find((file) => existsSync(file)) ?? named(id);
}

export function planPage(ctx: Context, server: string): PlanPage {
  const component = findComponent(ctx.result(), server);
  const file = fileOf(ctx, component);
  const runs = component.endpoints.flatMap(({ verify }) => verify ?? []);
  const [last] = runs.sort((left, right) => right.run - left.run);
  const isUnique = componentsNamed(ctx.result(), fullName(component), 'server').length === 1;
  return {
    name: plannedEndpoint(component) ? (isUnique ? fullName(component) : component.id) : null,
    text: existsSync(file) ? readUserFile(file, mostPlanMegabytes) : null,
    file,
    faults: faultsOf(ctx, component),
    last: last
      ? { at: last.lastAt, ...last.body, timeline: ctx.store.observations.exchanges(last.id) as TimelineEntry[] }
      : null,
  };
}

export async function savePlan(ctx: Context, { server, text }: ServerPlan): Promise<void> {
  const file = fileOf(ctx, findComponent(ctx.result(), server));
  refuseWrittenSecrets(readPlan(text, fileName));
  mkdirSync(dirname(file), { recursive: true });
  await writeWholeFile(file, text);
}

/** A plan that is run from a server's page must be for that server. */
export async function prepareFor(ctx: Context, { server, text }: ServerPlan): Promise<Prepared> {
  const component = findComponent(ctx.result(), server);
  const prepared = await preparePlan(ctx, { text, fileName, folder: dirname(fileOf(ctx, component)) });
  if (component.endpoints.some(({ endpoint }) => endpoint.key === prepared.target.endpoint.key)) return prepared;
  throw new UserError(`This plan is for ${prepared.target.name}, not for ${fullName(component)}.`);
}
