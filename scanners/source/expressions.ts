import { type SourceFile, textBefore } from './source-file.ts';

export interface Expression {
  file: SourceFile;
  start: number;
  end: number;
}

/** No argument list or statement is followed further than this. */
const reach = 20_000;

export function codeIn({ file, start, end }: Expression): string {
  return file.code.slice(start, end);
}

export function trimmed(file: SourceFile, start: number, end: number): Expression {
  const code = file.code.slice(start, end);
  const from = start + code.length - code.trimStart().length;
  return { file, start: from, end: Math.max(from, start + code.trimEnd().length) };
}

const punctuation = /[()[\]{},;\n]/g;

/** The first of `stops` (",", ";" or a line end) that is outside all brackets, or the bracket that closes the enclosing ones. */
export function endOf(code: string, start: number, stops = '', distance = reach): number {
  const limit = Math.min(code.length, start + distance);
  let depth = 0;
  const stretch = code.slice(0, limit);
  punctuation.lastIndex = start;
  while (punctuation.test(stretch)) {
    const at = punctuation.lastIndex - 1;
    const character = code.charAt(at);
    if (character === '(' || character === '[' || character === '{') depth++;
    else if (character === ')' || character === ']' || character === '}') {
      if (--depth < 0) return at;
    } else if (depth === 0 && stops.includes(character)) return at;
  }
  return limit;
}

/** The comma-separated items of the bracket that opens at `open`. */
export function itemsAt(file: SourceFile, open: number): Expression[] {
  const items: Expression[] = [];
  let at = open;
  do {
    const end = endOf(file.code, at + 1, ',');
    const item = trimmed(file, at + 1, end);
    if (item.end > item.start) items.push(item);
    at = end;
  } while (file.code[at] === ',' && at < open + reach);
  return items;
}

/** The expression that starts here: up to a comma, a semicolon, or a line that does not carry it on. */
export function expressionAt(file: SourceFile, start: number): Expression {
  const { code } = file;
  let end = endOf(code, start, ',;\n');
  const carriesOn = (): boolean =>
    /(?:^|[=?:|&+>\\])\s*$/.test(code.slice(Math.max(start, end - 40), end)) ||
    /^\s*[?:.|&+{]/.test(code.slice(end, end + 120));
  while (code[end] === '\n' && end < start + reach && carriesOn()) end = endOf(code, end + 1, ',;\n');
  return trimmed(file, start, end);
}

/** The brackets that are open at an offset, innermost first. */
export function* bracketsAround(code: string, offset: number): Generator<number> {
  let depth = 0;
  for (let at = offset - 1; at >= Math.max(0, offset - reach); at--) {
    const character = code[at];
    if (character === ')' || character === ']' || character === '}') depth++;
    else if (character === '(' || character === '[' || character === '{') {
      if (depth === 0) yield at;
      else depth--;
    }
  }
}

const branching = /\b(?:if|else|elif|elsif|unless|switch|match|case|when|catch)\b|\s\?\s|&&|\|\|/;

/** Whether code at `offset` may be passed over when the code at `base` runs. */
export function isConditional({ code, language }: SourceFile, offset: number, base: number): boolean {
  const lineStart = code.lastIndexOf('\n', offset) + 1;
  const holdsBase = (start: number, end: number): boolean => start <= base && base <= end;
  if (branching.test(code.slice(lineStart, offset)) && !holdsBase(lineStart, offset)) return true;
  if (language === 'ruby' && branching.test(code.slice(offset, endOf(code, offset, '\n')))) return true;
  // A branch of one statement needs no braces.
  if (/(?:\bif\s*\(.*\)|\belse)\s*$/.test(textBefore(code, lineStart, 200)) && !holdsBase(lineStart, offset))
    return true;
  for (const open of bracketsAround(code, offset)) {
    if (holdsBase(open, endOf(code, open + 1))) return false;
    const heading = textBefore(code, open, 200).trimEnd();
    if (code[open] === '{' && branching.test(heading.slice(heading.lastIndexOf('\n') + 1))) return true;
  }
  return false;
}
