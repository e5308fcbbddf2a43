import { endpointAlias } from '../../model/aliases.ts';
import type { ComponentInput } from '../../model/component-input.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import { foldersAbove, joinPath } from '../../model/paths.ts';
import type { Source } from '../../model/scan.ts';
import type { Context } from '../context.ts';
import { componentsNamed, findComponent, fullName } from '../find-component.ts';
import { decisionsOf, type EntryRow, type PlannedEntry, planEntries } from './plan-entries.ts';
import { readInput } from './read-input.ts';
import { additionsOf } from './scanning.ts';
import { rememberEntry } from './secret-entries.ts';
import { approveSources } from './source-approvals.ts';
import { asItWillBeRead, digestOf, targetOf } from './targets.ts';

export async function addComponent(ctx: Context, input: ComponentInput): Promise<{ id: string }> {
  const [entry] = await enter(ctx, [{ input }], ([planned]) => {
    const existing = planned && !planned.isNew && findComponent(ctx.result(), planned.id);
    if (existing)
      throw new UserError(
        `"${fullName(existing)}" is already in the register under that name or address: edit it instead.`,
      );
  });
  return { id: (entry as PlannedEntry).id };
}

/** `revision` is the component's when the form was opened. Only the fields given are changed. */
export async function editComponent(
  ctx: Context,
  edit: { id: string; revision: number; fields: Partial<ComponentInput> },
): Promise<void> {
  const { id, aliases } = findComponent(ctx.result(), edit.id);
  await enter(ctx, [{ id, input: edit.fields }], ([planned]) => {
    for (const decision of ctx.records().decisions) {
      if (decision.id <= edit.revision || decision.kind !== 'describe' || !aliases.includes(decision.component))
        continue;
      const field = Object.keys(planned?.changes ?? {}).find((name) => name in decision.fields);
      if (field)
        throw new UserError(
          `${decision.by} changed its ${field} while you were editing: look at that change, then save again.`,
        );
    }
  });
}

export async function editComponents(
  ctx: Context,
  ids: readonly string[],
  fields: Partial<ComponentInput>,
): Promise<void> {
  await enter(
    ctx,
    ids.map((id) => ({ id: findComponent(ctx.result(), id).id, input: fields })),
  );
}

/** Makes sure that the register has an endpoint which the user typed, and gives its server. */
export async function registerEndpoint(
  ctx: Context,
  live: LiveEndpoint,
  fields: Partial<ComponentInput> = {},
): Promise<Component> {
  const [entry] = await enter(ctx, [endpointRow(ctx, live, fields)]);
  return findComponent(ctx.result(), (entry as PlannedEntry).id);
}

/** A row that adds a typed endpoint to the server that has it, or else makes a server named `fallbackName`. */
export function endpointRow(
  ctx: Context,
  live: LiveEndpoint,
  fields: Partial<ComponentInput>,
  fallbackName?: string,
): EntryRow {
  const input = { ...fields, ...live };
  const { endpoint, launches } = readInput(input, process.cwd()).fields;
  if (!endpoint) throw new UserError('Give a URL or a command.');
  const result = ctx.result();
  const holder =
    result.components.find(({ endpoints }) => endpoints.some((state) => state.endpoint.key === endpoint.key)) ??
    componentsNamed(result, launches ?? endpointAlias(endpoint)).find(({ declared }) => !declared.endpoint);
  if (holder) {
    // What a person entered for it stays as it is.
    return { id: holder.id, input: holder.declared.endpoint ? fields : input };
  }
  const address = endpoint.url?.replace(/^\w+:\/\//, '') ?? endpoint.command?.join(' ');
  const isFree = (name: string | undefined): boolean =>
    Boolean(name) && componentsNamed(result, name ?? '').length === 0;
  const name = fields.name ?? [fallbackName, address].find(isFree) ?? endpoint.key;
  return { input: { ...input, name: name.slice(0, 200), kind: 'server' } };
}

/** Stores what the user typed, which approves it. `check` may refuse the plan, under the write lock. */
export async function enter(
  ctx: Context,
  rows: readonly EntryRow[],
  check?: (planned: PlannedEntry[]) => void,
): Promise<PlannedEntry[]> {
  let planned: PlannedEntry[] = [];
  let sources: Source[] = [];
  ctx.decide(() => {
    planned = planEntries(ctx, rows);
    check?.(planned);
    sources = repositoriesToScan(ctx, planned);
    return [...decisionsOf(planned), ...additionsOf(ctx, sources)];
  });
  approveSources(ctx, sources);
  approveEntries(ctx, planned, null);
  await rememberSecrets(ctx, planned);
  return planned;
}

export function approveEntries(ctx: Context, planned: readonly PlannedEntry[], file: string | null): void {
  ctx.approvals.grant(
    planned.flatMap(({ id, live, fields: { endpoint } }) => {
      if (!live || !endpoint) return [];
      return [
        {
          key: targetOf(endpoint, { from: 'entered', component: id, file }).key,
          digest: digestOf(asItWillBeRead(endpoint, live)),
        },
      ];
    }),
  );
}

/** The register holds only the masked form of an entry that did not come from an estate file. */
export async function rememberSecrets(ctx: Context, planned: readonly PlannedEntry[]): Promise<void> {
  for (const { id, live, fields } of planned) {
    if (!live || !fields.endpoint?.masked) continue;
    await rememberEntry(ctx, targetOf(fields.endpoint, { from: 'entered', component: id, file: null }).key, live);
  }
}

/** The components' repositories, less those inside a folder that is scanned anyway. */
export function repositoriesToScan(
  ctx: Context,
  planned: readonly PlannedEntry[],
  listed: readonly Source[] = [],
): Source[] {
  const repositories = planned.flatMap(({ repository }) => repository ?? []);
  const sources = [...ctx.result().sources.map(({ source }) => source), ...listed, ...repositories];
  const folders = new Set(
    sources.filter(({ kind }) => kind === 'folder').map(({ machine, locator }) => `${machine} ${joinPath(locator)}`),
  );
  return repositories.filter(
    ({ machine, locator }) => !foldersAbove(joinPath(locator)).some((folder) => folders.has(`${machine} ${folder}`)),
  );
}
