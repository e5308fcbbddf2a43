/** The columns of the register as a spreadsheet: what people enter, under the headers that an export gives it. */
export const enteredHeaders = {
  name: 'Name',
  kind: 'Kind',
  url: 'URL',
  environment: 'Environment',
  owner: 'Owner',
  era: 'Era',
  uses: 'Uses',
  classification: 'Classification',
  hostApplication: 'Host application',
  sdk: 'SDK',
  sdkVersion: 'SDK version',
  versions: 'Protocol versions',
  transport: 'Transport',
  authentication: 'Authentication',
  authorizationServer: 'Authorization server',
  capabilities: 'Capabilities',
  extensions: 'Extensions',
  tools: 'Tools',
  downstream: 'Downstream',
  callerNames: 'Caller names',
  repository: 'Repository',
  headers: 'Headers',
  command: 'Command',
  cwd: 'Working folder',
  env: 'Environment variables',
  notes: 'Notes',
  retired: 'Retired',
} as const;
export type EnteredColumn = keyof typeof enteredHeaders;
export const enteredColumns = Object.keys(enteredHeaders) as EnteredColumn[];

/** All that an import reads. `usedBy` is for sheets that keep a row for each integration. */
export const importedHeaders = { ...enteredHeaders, usedBy: 'Used by', record: 'Export record (do not edit)' } as const;
export type ImportedColumn = keyof typeof importedHeaders;
export const importedColumns = Object.keys(importedHeaders) as ImportedColumn[];

/** What an export adds about the evidence. An import never reads these. */
export const sheetOnlyHeaders = ['State', 'Basis', 'Evidence date', 'Reason'];

export const mostSpreadsheetMegabytes = 40;

export type RowCells = Partial<Record<ImportedColumn, string>>;

/** Ends a cell that was too long for a workbook. An import leaves such a cell alone. */
export const cutShort = ' … (cut short: the CSV has it all)';

/** Cells that a spreadsheet would run as a formula, and those that look as if they had been guarded already. */
const formulaLike = /^'*\s*[=+\-@＝＋－＠\t\r]/;

export function guardFormula(text: string): string {
  return formulaLike.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && formulaLike.test(text) ? text.slice(1) : text;
}

export function joinItems(items: readonly string[]): string {
  return items.map((item) => (/[,;\n"]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item)).join('; ');
}

/** Items are set apart by commas, semicolons or lines, except inside double quotes. */
export function splitItems(text: string): string[] {
  return [...text.matchAll(/"((?:[^"]|"")*)"(?=[ \t]*(?:[,;\r\n]|$))|[^,;\s][^,;\r\n]*/g)].map(
    ([bare, quoted]) => quoted?.replaceAll('""', '"') ?? bare.trim(),
  );
}
