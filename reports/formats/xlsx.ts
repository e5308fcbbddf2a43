import { cutShort } from '../../model/register-columns.ts';
import type { ReportCell, ReportTable } from '../../model/report.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { colours, escapeEntities } from './look.ts';
import { zipOf } from './zip.ts';

// Written directly: a general writer has no filters, stamps the time of writing, and is too slow for a large estate.

/** Excel calls a file with a longer cell damaged. */
const longestCell = 32_767;
const daysBefore1970 = 25_569;
const schemas = 'http://schemas.openxmlformats.org';
const relations = `${schemas}/officeDocument/2006/relationships`;

const part = (tag: string, inside: string, space = 'spreadsheetml/2006/main'): string =>
  `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<${tag} xmlns="${schemas}/${space}">${inside}</${tag}>`;

/** In the order of `cellXfs`. Text has the text format, so that an edit such as 1.10 stays as it was typed. */
const style = { header: 1, day: 2, text: 3 };
const styles = part(
  'styleSheet',
  `<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FF${colours.fill.slice(1).toUpperCase()}"/></patternFill></fill></fills>
<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs>${[
    [0, 0, 0],
    [0, 1, 2],
    [164, 0, 0],
    [49, 0, 0],
  ]
    .map(
      ([format, font, fill]) =>
        `<xf numFmtId="${format}" fontId="${font}" fillId="${fill}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/>`,
    )
    .join('')}</cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>`,
);

export function xlsxOf(tables: readonly ReportTable[], asOf: Instant): Uint8Array {
  const strings = new Map<string, number>();
  const sheets = tables.map((table, at) => ({
    kind: 'worksheet',
    name: `worksheets/sheet${at + 1}.xml`,
    xml: sheetXml(table, strings),
  }));
  const parts = [
    ...sheets,
    { kind: 'styles', name: 'styles.xml', xml: styles },
    { kind: 'sharedStrings', name: 'sharedStrings.xml', xml: part('sst', [...strings.keys()].map(stringXml).join('')) },
  ];
  const types = [{ kind: 'sheet.main', name: 'workbook.xml' }, ...parts].map(
    ({ kind, name }) =>
      `<Override PartName="/xl/${name}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  const defaults =
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>';
  return zipOf(
    [
      ['[Content_Types].xml', part('Types', defaults + types.join(''), 'package/2006/content-types')],
      ['_rels/.rels', linksTo([{ kind: 'officeDocument', name: 'xl/workbook.xml' }])],
      ['xl/workbook.xml', workbookXml(tables)],
      ['xl/_rels/workbook.xml.rels', linksTo(parts)],
      ...parts.map(({ name, xml }) => [`xl/${name}`, xml] as const),
    ],
    asOf,
  );
}

function linksTo(parts: readonly { kind: string; name: string }[]): string {
  const links = parts.map(
    ({ kind, name }, at) => `<Relationship Id="rId${at + 1}" Type="${relations}/${kind}" Target="${name}"/>`,
  );
  return part('Relationships', links.join(''), 'package/2006/relationships');
}

function workbookXml(tables: readonly ReportTable[]): string {
  const sheets = tables.map(({ title }, at) => `<sheet name="${title}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  // LibreOffice shows a filter only where the workbook names its range.
  const filters = tables.map(
    (table, at) =>
      `<definedName name="_xlnm._FilterDatabase" localSheetId="${at}" hidden="1">'${table.title}'!${rangeOf(table).replace(/[A-Z]+|\d+/g, '$$$&')}</definedName>`,
  );
  const inside = `<bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets><definedNames>${filters.join('')}</definedNames>`;
  return part('workbook', inside).replace('<workbook ', `$&xmlns:r="${relations}" `);
}

function letterOf(column: number): string {
  return (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

function rangeOf({ columns, rows }: ReportTable): string {
  return `A1:${letterOf(columns.length - 1)}${rows.length + 1}`;
}

/** Text goes into `strings`, so nothing is ever a formula. */
function sheetXml(table: ReportTable, strings: Map<string, number>): string {
  const { columns, rows } = table;
  const letters = columns.map((_, at) => letterOf(at));
  const cellXml = (cell: ReportCell, column: number, row: number): string => {
    if (cell === null) return '';
    const place = `<c r="${letters[column]}${row + 1}"`;
    if (typeof cell === 'number') return `${place}><v>${cell}</v></c>`;
    if (row > 0 && columns[column]?.kind === 'day')
      return `${place} s="${style.day}"><v>${Date.parse(cell) / 86_400_000 + daysBefore1970}</v></c>`;
    if (!strings.has(cell)) strings.set(cell, strings.size);
    return `${place} s="${row === 0 ? style.header : style.text}" t="s"><v>${strings.get(cell)}</v></c>`;
  };
  const data = [columns.map(({ header }) => header), ...rows].map(
    (cells, row) => `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, column, row)).join('')}</row>`,
  );
  // The filter's button takes some room.
  const widths = columns.map(
    ({ header, width, kind }, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${Math.max(width, header.length + 4)}" customWidth="1" style="${kind ? 0 : style.text}"/>`,
  );
  const frozen = '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>';
  const range = rangeOf(table);
  return part(
    'worksheet',
    `<dimension ref="${range}"/><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${widths.join('')}</cols><sheetData>${data.join('')}</sheetData><autoFilter ref="${range}"/>`,
  );
}

function stringXml(cell: string): string {
  const text = cell.length > longestCell ? cell.slice(0, longestCell - cutShort.length) + cutShort : cell;
  // In a workbook _x0007_ stands for a character that XML cannot hold, so text that looks like that is escaped too.
  const coded = text.replace(
    /_(?=x[\da-fA-F]{4}_)|[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu,
    (found) => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
  return `<si><t xml:space="preserve">${escapeEntities(coded)}</t></si>`;
}
