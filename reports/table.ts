import type { ReportCell, ReportColumn, ReportTable } from '../model/report.ts';
import { dayOf } from '../model/time.ts';
import type { Evidence, Instant } from '../model/vocabulary.ts';

export interface Column<Row> extends ReportColumn {
  value(row: Row): ReportCell | undefined;
}

type Value<Row, Kind> = (row: Row) => Kind | null | undefined;

export function text<Row>(header: string, width: number, value: Value<Row, string>): Column<Row> {
  return { header, width, value };
}

export function mark<Row>(header: string, value: Value<Row, string>): Column<Row> {
  return { header, width: 13, kind: 'mark', value };
}

export function day<Row>(header: string, value: Value<Row, Instant>): Column<Row> {
  return { header, width: 13, kind: 'day', value: (row) => dayOf(value(row) ?? '') };
}

export function count<Row>(header: string, value: Value<Row, number>): Column<Row> {
  return { header, width: 11, kind: 'number', value };
}

export function tableOf<Row>(title: string, empty: string, items: readonly Row[], columns: Column<Row>[]): ReportTable {
  const cell = (value: ReportCell | undefined): ReportCell => (value === '' ? null : (value ?? null));
  return {
    title,
    empty,
    columns: columns.map(({ value: _, ...column }) => column),
    rows: items.map((item) => columns.map(({ value }) => cell(value(item)))),
  };
}

/** One cell of several lines, less those that are missing. */
export function lines(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n');
}

/** "src/agent.ts:12", or else what the evidence is. */
export function placeOf({ file, line, summary }: Evidence): string {
  return file ? `${file}${line ? `:${line}` : ''}` : summary;
}

export function shortened(words: string, most: number): string {
  return words.length > most ? `${[...words].slice(0, most - 1).join('')}…` : words;
}

export function nameIn(name: string, environment: string | null): string {
  return environment ? `${name} (${environment})` : name;
}
