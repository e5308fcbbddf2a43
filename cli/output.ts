import { eastAsianWidth } from 'get-east-asian-width';

/** Outside text stays text: control and direction characters could rewrite what the terminal shows. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, (found) =>
    /\s/.test(found) ? ' ' : escaped(found),
  );
}

/** `JSON.stringify` leaves these as they are. Escaped, they parse to the same text. */
export function jsonText(document: object, indent = 0): string {
  return JSON.stringify(document, null, indent).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function printLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  if (lines.length > 0) stream.write(`${lines.map(plain).join('\n')}\n`);
}

/** Prints one JSON document under `--json`, and the readable lines otherwise. */
export function printResult(options: { json?: boolean }, document: object, lines: () => string[]): void {
  if (options.json) process.stdout.write(`${jsonText(document, process.stdout.isTTY ? 2 : 0)}\n`);
  else printLines(lines());
}

export type TableCell = string | number | null | undefined;

/** Aligned columns. The last is not padded, so put the long text there. */
export function table(headers: readonly string[], rows: readonly (readonly TableCell[])[]): string[] {
  const lines = [headers.map((header) => header.toUpperCase()), ...rows].map((row) =>
    row.map((cell) => plain(String(cell ?? '-'))),
  );
  const padded = headers.length - 1;
  const widths = lines.map((row) => row.slice(0, padded).map(widthOf));
  const widest = headers.map((_, column) => widths.reduce((most, row) => Math.max(most, row[column] ?? 0), 0));
  return lines.map((row, line) =>
    row
      .map((cell, column) => cell + ' '.repeat((widest[column] ?? 0) - (widths[line]?.[column] ?? 0)))
      .join('  ')
      .trimEnd(),
  );
}

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const spacing = [...text.replace(/[\p{Mn}\p{Cf}]/gu, '')];
  return spacing.reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}
