import { legacyRevisions, modernRevision } from '../../../knowledge/revisions.ts';
import { ComponentInput } from '../../../model/component-input.ts';
import { UserError } from '../../../model/errors.ts';
import { nameKey } from '../../../model/keys.ts';
import { dayFrom, parseDay } from '../../../model/parse-day.ts';
import {
  type EnteredColumn,
  enteredHeaders,
  type ImportedColumn,
  type RowCells,
  splitItems,
} from '../../../model/register-columns.ts';
import { addDays } from '../../../model/time.ts';
import { componentKinds, transports } from '../../../model/vocabulary.ts';

/** What people write for "not known yet". Taken as a value, an owner named "TBD" would satisfy a gate. */
export function isPlaceholder(text: string, column?: ImportedColumn): boolean {
  return (
    /^(\p{Pd}+|\?+|#?n\/a|n\.a\.?|t\.?b\.?[acd]\.?|to be (confirmed|decided|determined)|unknown|unassigned|null|\(blank\)|#(ref!|value!|name\?))$/iu.test(
      text,
    ) ||
    // Elsewhere "none" is an answer, as it is for Authentication.
    (column === 'owner' && /^\(?(none|nobody|no one|no owner|unowned|not assigned|vacant|todo)\)?$/i.test(text))
  );
}

const knownRevisions: readonly string[] = [...legacyRevisions, modernRevision];

/** Spreadsheets take a revision for a date, and write it in their own way. */
export function revisionsIn(text: string): string[] {
  // A comma also sets apart the day and the year of "July 28, 2026".
  const items = text
    .split(/[;\n]|(?<=\d{4}\S{0,6}),|(?<=\d{4}-\d\d-\d\d)(?:[ /|&+]|and){1,5}(?=\d{4}-)/)
    .map((item) => item.trim());
  return items.filter(Boolean).map((item) => {
    // A date that has lost its format is a count of days.
    if (/^4\d{4}$/.test(item)) return addDays('1899-12-30', Number(item));
    const [, first = '', second = '', year] = /^(\w{1,9})[ ./-](\w{1,9})[ ./-](?:20)?(\d\d)\b/.exec(item) ?? [];
    // Of the days that 05/11/2024 or 28-Jul-26 could be, only one is a revision.
    const days = [dayFrom(`20${year}`, first.toLowerCase(), second), dayFrom(`20${year}`, second.toLowerCase(), first)];
    return days.find((day) => day && knownRevisions.includes(day)) ?? parseDay(item);
  });
}

function pairsIn(text: string, between: string): Record<string, string> {
  const pairs = splitItems(text).map((item) => {
    const at = item.indexOf(between);
    if (at < 1) throw new UserError(`each item is written as name${between}value.`);
    return [item.slice(0, at).trim(), item.slice(at + 1).trim()];
  });
  return Object.fromEntries(pairs);
}

const readers: Partial<Record<EnteredColumn, (text: string) => unknown>> = {
  kind: (text) => text.replace(/^mcp\s+|\s+app(lication)?$/gi, ''),
  versions: revisionsIn,
  headers: (text) => pairsIn(text, ':'),
  env: (text) => pairsIn(text, '='),
  ...Object.fromEntries(
    ['uses', 'capabilities', 'extensions', 'tools', 'downstream', 'callerNames'].map((name) => [name, splitItems]),
  ),
};

const choices: Partial<Record<EnteredColumn, readonly string[]>> = {
  kind: componentKinds,
  era: ['legacy', 'dual', 'modern'],
  transport: transports,
  retired: ['yes', 'no'],
};

/** A blank cell takes back what was entered. An error names the column, and never repeats a cell that could hold a secret. */
export function inputOf(cells: RowCells): Partial<ComponentInput> {
  const input: Record<string, unknown> = {};
  for (const [column, text] of Object.entries(cells) as [EnteredColumn, string][]) {
    try {
      const read = ComponentInput.shape[column].safeParse(text && (readers[column]?.(text) ?? text));
      const allowed = choices[column];
      if (!read.success)
        throw new UserError(
          allowed ? `"${text.slice(0, 40)}" is not one of ${allowed.join(', ')}.` : 'it is too long.',
        );
      input[column] = read.data;
    } catch (error) {
      throw error instanceof UserError
        ? new UserError(`in ${enteredHeaders[column]}, ${error.message.replace(/^The/, 'the')}`)
        : error;
    }
  }
  return input;
}

/** Equal for two cells that say the same in other words, such as "HTTP" and "streamable-http". */
export function meaningOf(column: EnteredColumn, text: string): string {
  if (column === 'url') return URL.canParse(text) ? new URL(text).href.replace(/\/$/, '') : text;
  if (column === 'command') return text;
  try {
    return nameKey(JSON.stringify([inputOf({ [column]: text })[column]].flat().sort()));
  } catch {
    // It is refused when its row is read.
    return nameKey(text);
  }
}
