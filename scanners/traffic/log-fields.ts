import { UserError } from '../../model/errors.ts';
import { append, isRecord } from '../../model/lists.ts';
import { type LogField, logFieldNames } from '../../model/recording.ts';
import { type Field, fields, namesOf } from './field-names.ts';

const deepest = 6;
const mostKeys = 1_000;

type Line = Record<string, unknown>;

/** One of our fields in the line that was read last. */
export interface Cell {
  value: string | number | undefined;
  /** Of the name that gave the value. */
  rank: number;
  /** Some line has had the field, if only empty. */
  isLogged: boolean;
}

/** What one key of a log is to us. */
interface Key {
  name: string;
  fills: { cell: Cell; rank: number }[];
  below: Level | null;
}

/** One object within the lines. */
interface Level {
  path: string;
  depth: number;
  keys: Map<string, Key>;
  /** The last key met at each position, which spares most lines any look-up. */
  inOrder: Key[];
}

const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
const levelAt = (path: string, depth: number): Level => ({ path, depth, keys: new Map(), inOrder: [] });

/** The user's mapping under our own spelling of each field. */
export function checkedFields(fields: Record<string, string>): Record<string, string> {
  const entries = Object.entries(fields).map(([ours, theirs]) => {
    const field = logFieldNames.find((name) => squashed(name) === squashed(ours));
    if (!field) throw new UserError(`"${ours.trim()}" is not a log field: use one of ${logFieldNames.join(', ')}.`);
    if (squashed(theirs) === '') throw new UserError(`Give the log's name for ${field}, as in ${field}=NAME.`);
    return [field, theirs.trim()];
  });
  return Object.fromEntries(entries.sort());
}

/** Finds our fields among a log's own, in one pass over each line. Lines may differ. */
export class LogFields {
  readonly #cells = Object.fromEntries(
    fields.map((field) => [field, { value: undefined, rank: 0, isLogged: false }]),
  ) as Record<Field, Cell>;
  readonly #logged: Cell[] = [];
  readonly #mapped: Record<string, string>;
  readonly #wanted = new Map<string, Key['fills']>();
  /** Every beginning of a wanted name. */
  readonly #leads = new Set<string>();
  readonly #top = levelAt('', 0);

  constructor(mapped: Record<string, string>) {
    this.#mapped = mapped;
    for (const field of fields) {
      const own = mapped[field === 'hostHeader' ? 'host' : field];
      for (const [rank, name] of (own ? [squashed(own)] : namesOf(field)).entries()) {
        append(this.#wanted, name, { cell: this.#cells[field], rank });
        for (let end = 0; end < name.length; end++) this.#leads.add(name.slice(0, end));
      }
    }
  }

  /** The cells hold until the next line is read. */
  read(line: Line): Record<Field, Cell> {
    for (const cell of this.#logged) cell.value = undefined;
    this.#fill(line, this.#top);
    return this.#cells;
  }

  /** The mapped names that no line had. */
  missing(): string[] {
    return Object.entries(this.#mapped).flatMap(([ours, theirs]) =>
      this.#cells[ours as LogField].isLogged ? [] : [theirs],
    );
  }

  #fill(line: Line, level: Level): void {
    let position = 0;
    for (const name in line) {
      let key = level.inOrder[position];
      if (key?.name !== name) {
        key = level.keys.get(name) ?? this.#meet(level, name);
        level.inOrder[position] = key;
      }
      position++;
      let value = line[name];
      if (typeof value === 'object') {
        if (key.below && isRecord(value)) this.#fill(value, key.below);
        value = Array.isArray(value) ? value[0] : undefined;
      }
      if (typeof value === 'string' ? value === '' || value === '-' : typeof value !== 'number') continue;
      for (const { cell, rank } of key.fills) {
        if (cell.value !== undefined && cell.rank < rank) continue;
        cell.value = value as string | number;
        cell.rank = rank;
      }
    }
  }

  #meet({ path: above, depth, keys }: Level, name: string): Key {
    const path = above + squashed(name);
    const below = depth < deepest && this.#leads.has(path) ? levelAt(path, depth + 1) : null;
    const key = { name, fills: this.#wanted.get(path) ?? [], below };
    for (const { cell } of key.fills) {
      if (!cell.isLogged) this.#logged.push(cell);
      cell.isLogged = true;
    }
    if (keys.size < mostKeys) keys.set(name, key);
    return key;
  }
}
