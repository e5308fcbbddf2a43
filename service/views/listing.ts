import { z } from 'zod';
import { compareText } from '../../model/lists.ts';

/** A list's filters as they stand in the URL: `q`, `sort`, `page` and the names of its facets. */
export const ListQuery = z.record(z.string(), z.string().max(2000));
export type ListQuery = z.infer<typeof ListQuery>;

export interface FacetCount {
  value: string;
  count: number;
}

export interface Listed<Row, Facet extends string> {
  rows: Row[];
  /** How many rows match, and how many there are. */
  total: number;
  all: number;
  page: number;
  pageSize: number;
  /** For each facet, the rows that each value would give with the other filters left as they are. */
  facets: Record<Facet, FacetCount[]>;
}

type SortKey = string | number | null;

interface ListingRules<Row, Facet extends string> {
  /** What a search looks in. */
  text(row: Row): readonly (string | null | undefined)[];
  facets: Record<Facet, (row: Row) => string | null | readonly string[]>;
  sorts: Record<string, (row: Row) => SortKey>;
}

/** The facet value of a row that has none. */
export const noValue = '(none)';
const pageSize = 50;
const mostFacetValues = 500;

/** Searches, filters, sorts and pages one fixed list of rows. Its indexes are built on first use, so keep it. */
export class Listing<Row, Facet extends string> {
  readonly #rows: readonly Row[];
  readonly #rules: ListingRules<Row, Facet>;
  readonly #orders = new Map<string, number[]>();
  #texts: string[] | undefined;

  constructor(rows: readonly Row[], rules: ListingRules<Row, Facet>) {
    this.#rows = rows;
    this.#rules = rules;
  }

  page(query: ListQuery): Listed<Row, Facet> {
    const { rows, counts } = this.#filter(query);
    const lastPage = Math.max(1, Math.ceil(rows.length / pageSize));
    const page = Math.min(Math.max(1, Math.floor(Number(query.page)) || 1), lastPage);
    return {
      rows: rows.slice((page - 1) * pageSize, page * pageSize),
      total: rows.length,
      all: this.#rows.length,
      page,
      pageSize,
      facets: Object.fromEntries(counts.map(([name, tally]) => [name, commonest(tally)])) as Record<
        Facet,
        FacetCount[]
      >,
    };
  }

  /** Every row that matches, in order. */
  matching(query: ListQuery): Row[] {
    return this.#filter(query).rows;
  }

  #filter(query: ListQuery): { rows: Row[]; counts: [string, Map<string, number>][] } {
    const words = (query.q ?? '').normalize('NFC').toLowerCase().split(/\s+/).filter(Boolean);
    const facets = (Object.keys(this.#rules.facets) as Facet[]).map((name) => ({
      name,
      read: this.#rules.facets[name],
      wanted: query[name],
      tally: new Map<string, number>(),
    }));
    const chosen = facets.filter(({ wanted }) => wanted);
    const rows: Row[] = [];
    for (const index of this.#order(query.sort ?? '')) {
      if (!words.every((word) => this.#text(index).includes(word))) continue;
      const row = this.#rows[index] as Row;
      const missed = chosen.filter(({ read, wanted }) => !valuesOf(read(row)).includes(wanted as string));
      if (missed.length > 1) continue;
      if (missed.length === 0) rows.push(row);
      for (const { read, tally } of missed.length === 0 ? facets : missed) {
        for (const value of valuesOf(read(row))) tally.set(value, (tally.get(value) ?? 0) + 1);
      }
    }
    return { rows, counts: facets.map(({ name, tally }) => [name, tally]) };
  }

  #text(index: number): string {
    this.#texts ??= this.#rows.map((row) => this.#rules.text(row).join('\n').normalize('NFC').toLowerCase());
    return this.#texts[index] as string;
  }

  #order(sort: string): number[] {
    const name = sort.replace(/^-/, '');
    const keyOf = Object.hasOwn(this.#rules.sorts, name) ? this.#rules.sorts[name] : undefined;
    const known = this.#orders.get(keyOf ? sort : '');
    if (known) return known;
    const order = this.#rows.map((_, index) => index);
    if (keyOf) {
      const keys = this.#rows.map((row) => keyOf(row));
      const direction = name === sort ? 1 : -1;
      order.sort((left, right) => compareKeys(keys[left] ?? null, keys[right] ?? null, direction));
    }
    this.#orders.set(keyOf ? sort : '', order);
    return order;
  }
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** Empty values come last in either direction. */
function compareKeys(left: SortKey, right: SortKey, direction: number): number {
  if (left === right) return 0;
  if (left === null || right === null) return left === null ? 1 : -1;
  return direction * (typeof left === 'number' ? left - Number(right) : naturally(left, String(right)));
}

function valuesOf(value: string | null | readonly string[]): readonly string[] {
  if (typeof value === 'string') return [value];
  return value?.length ? value : [noValue];
}

function commonest(tally: Map<string, number>): FacetCount[] {
  return Array.from(tally, ([value, count]) => ({ value, count }))
    .sort((left, right) => right.count - left.count || compareText(left.value, right.value))
    .slice(0, mostFacetValues)
    .sort((left, right) => naturally(left.value, right.value));
}
