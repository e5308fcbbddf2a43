import { cellText, type ReportCell, type ReportColumn, type ReportTable } from '../../../model/report.ts';
import { colours } from '../look.ts';
import { lineHeight, page, type Sheet, type Style } from './sheet.ts';

const body: Style = { size: 7.5 };
const head: Style = { ...body, bold: true };
const leading = lineHeight(body);
const padding = { x: 3.5, y: 3 };
/** A taller row may run on over the page. */
const mostLinesKeptTogether = 16;
const mostHeaderLines = 8;
/** Marks, dates and numbers never wrap, so they get their room first. */
const fixedWidths = { mark: 56, day: 52, number: 46 };

interface Placed extends ReportColumn {
  x: number;
  room: number;
}

function placed(columns: readonly ReportColumn[]): Placed[] {
  const fixed = ({ kind, width }: ReportColumn): number => (kind ? Math.max(fixedWidths[kind], width * 4) : 0);
  const spare = page.width - columns.reduce((sum, column) => sum + fixed(column), 0);
  const shares = columns.reduce((sum, column) => sum + (fixed(column) ? 0 : column.width), 0);
  let x = page.left;
  return columns.map((column) => {
    const width = fixed(column) || (spare * column.width) / shares;
    x += width;
    return { ...column, x: x - width + padding.x, room: width - 2 * padding.x };
  });
}

/** Draws a table with its header on every page.  */
export function drawTable(sheet: Sheet, table: ReportTable): void {
  const columns = placed(table.columns);
  const headers = columns.map(({ header, room }) => sheet.wrap(header, room, head).slice(0, mostHeaderLines));
  const heightOf = (lines: number): number => lines * leading + 2 * padding.y;
  const tallest = (cells: string[][]): number => Math.max(...cells.map(({ length }) => length));
  const draw = (cells: string[][], style: Style, row?: ReportCell[]): void => {
    columns.forEach(({ x, room, kind }, at) => {
      const right = kind === 'number';
      const colour = row?.[at] === 0 ? colours.faint : colours.ink;
      cells[at]?.forEach((line, number) => {
        const y = sheet.y + padding.y + number * leading;
        if (line && row && kind === 'mark') sheet.mark(line, x, y, style.size);
        else if (line) sheet.write(line, right ? x + room : x, y, { ...style, right, colour });
      });
    });
    sheet.y += heightOf(tallest(cells));
    sheet.box(page.left, sheet.y, page.width, 0.4, colours.line);
  };

  let headedPage = 0;
  for (const row of table.rows) {
    let cells = columns.map(({ room, kind }, at) => {
      const text = cellText(row[at] ?? null);
      return kind ? [text] : sheet.wrap(text, room, body);
    });
    while (tallest(cells) > 0) {
      const headerHeight = heightOf(tallest(headers));
      sheet.need(heightOf(Math.min(tallest(cells), mostLinesKeptTogether)) + (headedPage ? 0 : headerHeight));
      if (headedPage !== sheet.pages) {
        sheet.box(page.left, sheet.y, page.width, headerHeight, colours.fill);
        draw(headers, head);
        headedPage = sheet.pages;
      }
      const fitting = Math.max(1, Math.floor((page.bottom - sheet.y - 2 * padding.y) / leading));
      draw(
        cells.map((lines) => lines.slice(0, fitting)),
        body,
        row,
      );
      cells = cells.map((lines) => lines.slice(fitting));
    }
  }
}
