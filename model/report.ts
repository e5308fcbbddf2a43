import type { Instant } from './vocabulary.ts';

/** Each is also the extension that picks it. One that ends like another comes first. */
export const reportFormats = ['pdf', 'html', 'xlsx', 'csv', 'cdx.json', 'json', 'sarif', 'xml', 'md', 'zip'] as const;
export type ReportFormat = (typeof reportFormats)[number];

export function reportFileName(format: ReportFormat, day: string): string {
  return `mcp-estate-${day}.${format}`;
}

export const scopeNames = ['environment', 'owner', 'slice'] as const;
export type ReportScope = Partial<Record<(typeof scopeNames)[number], string>>;

/** Dates are as the user typed them. */
export interface ReportChoice extends ReportScope {
  asOf?: string;
  /** An earlier day to compare with. */
  since?: string;
}

/** What HTML, PDF, Markdown and the preview all draw. It holds text, never markup. */
export interface ReportDocument {
  title: string;
  subtitle: string;
  asOf: Instant;
  sections: ReportSection[];
}

export interface ReportSection {
  title: string;
  blocks: Block[];
}

export type Block =
  | { type: 'heading'; text: string; mark?: string }
  | { type: 'text'; text: string; strong?: boolean }
  | { type: 'facts'; items: [label: string, value: string][] }
  | { type: 'charts'; charts: Chart[] }
  /** `total` is set where only the first rows are given. */
  | { type: 'table'; table: ReportTable; total?: number }
  /** Lines to fill in by hand. */
  | { type: 'form'; fields: string[] };

/** Every bar has its own label and number, so none depends on colour. */
export interface Chart {
  title: string;
  bars: { label: string; count: number }[];
}

export type ReportCell = string | number | null;

export interface ReportColumn {
  header: string;
  /** About how many characters it needs. Columns share a page in this proportion. */
  width: number;
  /** A `mark` is one of the words that `markOf` knows, and a `day` is `YYYY-MM-DD`. */
  kind?: 'mark' | 'day' | 'number';
}

export interface ReportTable {
  title: string;
  columns: ReportColumn[];
  rows: ReportCell[][];
  /** Said in place of a table with no rows. */
  empty: string;
}

export type Mark = 'good' | 'warn' | 'bad' | 'unknown' | 'none';

const marks: Record<string, Mark> = {
  ...{ pass: 'good', works: 'good', open: 'good', modern: 'good', dual: 'good', fixed: 'good' },
  ...{ warn: 'warn', 'at-risk': 'warn', legacy: 'warn', waived: 'warn' },
  ...{ fail: 'bad', breaks: 'bad', mixed: 'bad', closed: 'bad', new: 'bad' },
  unknown: 'unknown',
};

export function markOf(word: ReportCell): Mark {
  return marks[String(word)] ?? 'none';
}

export function cellText(cell: ReportCell): string {
  return typeof cell === 'number' ? cell.toLocaleString('en-US') : (cell ?? '');
}
