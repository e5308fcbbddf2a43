import { needingAttention } from '../../audit/attention.ts';
import { summarise } from '../../audit/summary.ts';
import { UserError } from '../../model/errors.ts';
import type { Gate } from '../../model/gate.ts';
import { nameKey } from '../../model/keys.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import { type ReportScope, scopeNames } from '../../model/report.ts';
import type { AuditResult } from '../../model/result.ts';
import { dayOf } from '../../model/time.ts';
import { nearMatches } from '../find-component.ts';

/** What a report can be narrowed to. */
export function scopeChoices({ components, deprecations, slices }: AuditResult): Record<keyof ReportScope, string[]> {
  const sorted = (names: (string | null)[]): string[] =>
    uniqueBy(
      names.flatMap((name) => name ?? []),
      nameKey,
    ).sort(compareText);
  return {
    environment: sorted(components.map(({ environment }) => environment)),
    owner: sorted([...components, ...deprecations, ...slices].map(({ owner }) => owner)),
    slice: sorted(slices.map(({ name }) => name)),
  };
}

/** The scope in the register's own spelling. A mistyped name is refused, since an empty report would look clean. */
export function scopeIn(result: AuditResult, typed: ReportScope): ReportScope {
  const scope: ReportScope = {};
  for (const name of scopeNames) {
    const text = typed[name];
    if (text === undefined) continue;
    const choices = scopeChoices(result)[name];
    scope[name] = choices.find((choice) => nameKey(choice) === nameKey(text));
    if (!scope[name])
      throw new UserError(`No ${name} is named "${text}" as of ${dayOf(result.asOf)}${nearMatches(text, choices)}.`);
  }
  return scope;
}

/** Leaves out rows and counts again. No verdict changes: a gate is still closed by a pairing that is left out. */
export function narrow(result: AuditResult, scope: ReportScope): AuditResult {
  if (Object.keys(scope).length === 0) return result;
  const is = (wanted: string | undefined) => (name: string | null) =>
    wanted === undefined || nameKey(name ?? '') === nameKey(wanted);
  const [inEnvironment, isOwner, isSlice] = [is(scope.environment), is(scope.owner), is(scope.slice)];
  const chosen = result.slices.filter(({ name }) => isSlice(name));
  const inSlice = new Set(chosen.flatMap(({ cellIds, serverIds }) => [...cellIds, ...serverIds]));
  const placedCells = result.cells.filter(
    ({ id, environment }) => inEnvironment(environment) && (!scope.slice || inSlice.has(id)),
  );
  // A client with no environment of its own belongs to those of the servers that it uses.
  const parties = new Set(placedCells.flatMap(({ clientId, serverId }) => [clientId, serverId]));
  const placed = result.components.filter(
    ({ id, environment }) =>
      (inEnvironment(environment) || (!environment && parties.has(id))) &&
      (!scope.slice || inSlice.has(id) || parties.has(id)),
  );
  const placedIds = new Set(placed.map(({ id }) => id));

  const components = placed.filter(({ owner }) => isOwner(owner));
  const cells = placedCells.filter(({ clientOwner, serverOwner }) => isOwner(clientOwner) || isOwner(serverOwner));
  const slices = chosen.filter(
    ({ owner, serverIds }) => isOwner(owner) && (!scope.environment || serverIds.some((id) => placedIds.has(id))),
  );
  const ids = new Set([...components, ...cells, ...slices].map(({ id }) => id));
  const isKept = ({ subjectId }: Gate): boolean => ids.has(subjectId);
  const locators = new Set(components.flatMap(({ places }) => places.map(({ source }) => source)));
  const narrowed = {
    ...result,
    components,
    cells,
    slices,
    integrations: result.integrations.filter(({ id }) => ids.has(id)),
    deprecations: result.deprecations.filter(({ componentId, owner }) => placedIds.has(componentId) && isOwner(owner)),
    gates: result.gates.filter(isKept),
    legacyGates: result.legacyGates.filter(isKept),
    // Nobody knows whose components a source holds until it has been read.
    sources: result.sources.filter(({ source, scan }) => !scan || locators.has(source.locator)),
  };
  return { ...narrowed, attention: needingAttention(narrowed), summary: summarise(narrowed) };
}
