import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { invalid, tooDeep, withinNesting } from './limits.ts';
import { lineAt } from './text.ts';

/** JSON with comments and trailing commas. An empty file gives `undefined`. */
export function parseJsonc(text: string): unknown {
  return withinNesting(parseStrict(text) ?? parseLenient(text));
}

/** Several times faster, and enough for nearly every file. */
function parseStrict(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseLenient(text: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  throw invalid('JSON', lineAt(text, first.offset), cause.toLowerCase());
}
