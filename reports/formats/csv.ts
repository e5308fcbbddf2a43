import { stringify } from 'csv-stringify/sync';
import { guardFormula } from '../../model/register-columns.ts';
import type { ReportTable } from '../../model/report.ts';

export function csvOf({ columns, rows }: ReportTable): string {
  const text = stringify([columns.map(({ header }) => header), ...rows], {
    cast: { string: guardFormula },
    // Where a spreadsheet splits on these instead, an unquoted one would start a new cell, which could be a formula.
    quoted_match: /[;\t\r]/,
  });
  // Excel reads accents only after a byte-order mark. Scripts are happier without one.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}
