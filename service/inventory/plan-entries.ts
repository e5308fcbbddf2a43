import { isDeepStrictEqual } from 'node:util';
import { entryAlias, isEntryAlias } from '../../model/aliases.ts';
import type { ComponentInput } from '../../model/component-input.ts';
import type { NewDecision } from '../../model/decision.ts';
import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import type { FieldChanges, Fields } from '../../model/fields.ts';
import { nameKey } from '../../model/keys.ts';
import { unique } from '../../model/lists.ts';
import { redactText, redactUrl } from '../../scanners/secrets/redact.ts';
import type { Context } from '../context.ts';
import { componentsNamed, findComponent, fullName, hasRole, type Named } from '../find-component.ts';
import { lastSaidBy, listingOf } from './estate-moves.ts';
import { matchRows } from './match-rows.ts';
import { type ReadInput, readInput } from './read-input.ts';

export interface EntryRow {
  /** The component that it edits, where that is known. A new one takes this as its id. */
  id?: string;
  input: Partial<ComponentInput>;
}

export interface EntryOptions {
  /** Relative paths start here. */
  base?: string;
  /** The estate file that the rows are in. */
  file?: string;
  /** Refuses a row, saying where it is. */
  fail?(row: number, field: string | null, message: string): never;
}

export interface PlannedEntry extends ReadInput, Named {
  isNew: boolean;
  /** What is to be stored. Empty where the row changes nothing. */
  changes: FieldChanges;
}

/** Works out what a list of typed components would change, and writes nothing. */
export function planEntries(ctx: Context, rows: readonly EntryRow[], options: EntryOptions = {}): PlannedEntry[] {
  const { base = process.cwd(), file } = options;
  const at = <Result>(row: number, field: string | null, work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      if (error instanceof UserError) options.fail?.(row, field, error.message);
      throw error;
    }
  };
  const { components } = ctx.result();
  const read = rows.map(({ id, input }, row) => ({
    id,
    ...at(row, null, () => readInput(input, base)),
    kind: input.kind ?? (input.uses?.length ? ('client' as const) : undefined),
  }));
  // A file's entries are components of their own and take in what scans find, so it does not matter which came first.
  const matches = file
    ? matchRows(
        read,
        components.filter(({ aliases }) => aliases.some(isEntryAlias)),
        listingOf(ctx, file),
      )
    : matchRows(read, components);
  const aliases = new Set(components.flatMap((component) => component.aliases));
  const names = new Set<string>();
  const planned = read.map((entry, row): PlannedEntry => {
    const named = identify(entry, matches[row], aliases);
    const key = `${hasRole(named, 'server')} ${nameKey(fullName(named))}`;
    at(row, 'name', () => {
      if (!entry.id && names.has(key)) throw new UserError(`"${fullName(named)}" is listed twice.`);
      if (entry.live && !hasRole(named, 'server'))
        throw new UserError(`"${named.name}" is a ${named.kind}, and only a server has a URL or a command.`);
    });
    names.add(key);
    return { ...entry, ...named, isNew: !matches[row], changes: {} };
  });

  const matched = new Set(matches);
  const everyone = { components: [...planned, ...components.filter((component) => !matched.has(component))] };
  const saidBefore = file ? lastSaidBy(ctx, file) : null;
  planned.forEach((entry, row) => {
    const uses = rows[row]?.input.uses;
    const fields = { ...entry.fields, ...(entry.isNew && { kind: entry.kind }) };
    if (uses !== undefined)
      fields.uses = uses && unique(uses.map((name) => at(row, 'uses', () => serverUsed(everyone, name, entry).id)));
    entry.changes = changedFields(fields, matches[row]?.declared ?? {}, saidBefore && (saidBefore.get(entry.id) ?? {}));
  });
  return planned;
}

export function decisionsOf(planned: readonly PlannedEntry[], file?: string): NewDecision[] {
  return planned
    .filter(({ changes }) => Object.keys(changes).length > 0)
    .map(({ id, changes }) => ({ kind: 'describe', component: id, fields: changes, file }));
}

function identify(
  { id: wanted, fields, kind }: Pick<ReadInput, 'fields'> & { id?: string; kind?: Named['kind'] },
  match: Component | undefined,
  taken: Set<string>,
): Named {
  const name = fields.name ?? match?.name ?? '';
  const environment = fields.environment === undefined ? (match?.environment ?? null) : fields.environment;
  const url = fields.endpoint?.url ?? match?.url ?? null;
  if (match)
    return {
      id: match.id,
      aliases: match.aliases,
      state: match.state,
      kind: fields.kind ?? match.kind,
      name,
      environment,
      url,
    };
  let id = wanted ?? entryAlias(kind ?? 'server', name, environment);
  // A component that was renamed keeps the id that its first name gave it.
  while (taken.has(id)) id += '+';
  taken.add(id);
  return { id, aliases: [id], state: 'active', kind: kind ?? 'server', name, environment, url };
}

/** Among servers of one name, a client uses the one in its own environment. */
function serverUsed(everyone: { components: Named[] }, typed: string, { environment }: Named): Named {
  const name = /^https?:/i.test(typed) ? redactUrl(typed) : redactText(typed);
  const named = componentsNamed(everyone, name, 'server');
  const beside = named.filter((server) => nameKey(server.environment ?? '') === nameKey(environment ?? ''));
  const entered = named.filter((server) => 'isNew' in server);
  const [only] = [environment ? beside : [], entered].find((found) => found.length === 1) ?? [];
  return only ?? findComponent(everyone, name, 'server');
}

/**
 * A file changes only what has changed in it since it was last imported, so it never undoes an edit made in the app.
 * A field that it no longer has is taken back, unless someone has since entered their own.
 */
function changedFields(fields: FieldChanges, current: Fields, saidBefore: FieldChanges | null): FieldChanges {
  const changes: Record<string, unknown> = {};
  for (const name of unique([...Object.keys(fields), ...Object.keys(saidBefore ?? {})]) as (keyof Fields)[]) {
    const now = current[name] ?? null;
    const wanted = fields[name];
    if (wanted === undefined) {
      if (name !== 'kind' && now !== null && isDeepStrictEqual(now, saidBefore?.[name])) changes[name] = null;
    } else if (!isDeepStrictEqual(wanted, saidBefore ? saidBefore[name] : now)) {
      // What a file says is stored even where it is already so, to be told from a change next time.
      changes[name] = wanted;
    }
  }
  return changes;
}
