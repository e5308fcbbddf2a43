import type { ArgumentPath } from '../../knowledge/source/site.ts';
import { codeIn, type Expression, endOf, expressionAt, itemsAt, trimmed } from './expressions.ts';
import { importedFile } from './imports.ts';
import { matchesIn, wholeName } from './patterns.ts';
import { type SourceFile, textBefore } from './source-file.ts';

/** `unknown` is whatever only running the code would tell. */
export type Value = Expression | 'absent' | 'unknown';

/** How many names and spreads are followed for one value. It also ends cycles. */
interface Budget {
  steps: number;
}

/** The values at a path into a call's arguments: one, unless the path has a `*`. */
export function valuesAt(items: Expression[], [first, ...keys]: ArgumentPath): Value[] {
  const budget = { steps: 200 };
  let values = [typeof first === 'number' ? positional(items, first) : entry(items, first ?? '', budget)];
  for (const key of keys) values = values.flatMap((value) => inside(value, String(key), budget));
  return values.map((value) => resolve(value, budget));
}

/** A value as it would be written out, or null where it is computed. */
export function spellValue(given: Expression): string | null {
  const value = resolve(given, { steps: 20 });
  if (typeof value === 'string' || isChoice(value)) return null;
  const spelled = value.file.spell(value.start, Math.min(value.end, value.start + 1500));
  // A call may return anything, whatever its arguments say: `getenv("MODE", "2026-07-28")`.
  return /env|config|setting|\.get\w*\(/i.test(codeIn(value).match(/^[^({]*\(/)?.[0] ?? '') ? null : spelled;
}

function isChoice({ file, start, end }: Expression): boolean {
  let outside = '';
  for (let at = start; at < end; at++) {
    outside += file.code[at];
    if ('([{'.includes(file.code.charAt(at))) at = endOf(file.code, at + 1);
  }
  return /\?|\|\||&&|\b(?:if|or|and|match|switch)\b/.test(outside.split('=>')[0] ?? '');
}

const spread = /^(?:\.\.\.|\*\*?)/;
const keyed = /^(?:[\w$]+|"[^"]*")\s*(?::(?!:)|=>|=(?![=>]))/;

function positional(items: Expression[], position: number): Value {
  if (items.slice(0, position + 1).some((item) => /^(?:\.\.\.|\*(?!\*))/.test(codeIn(item)))) return 'unknown';
  const item = items[position];
  return !item || (item.file.language === 'python' && /^\w+\s*=(?!=)|^\*\*/.test(codeIn(item))) ? 'absent' : item;
}

/** The last word on a key wins, so a spread after it can overrule it. */
function entry(items: Expression[], key: string, budget: Budget): Value {
  for (const item of items.toReversed()) {
    const code = codeIn(item);
    const dots = spread.exec(code)?.[0];
    if (dots) {
      const [found = 'unknown'] = inside({ ...item, start: item.start + dots.length }, key, budget);
      if (found !== 'absent') return found;
    } else if (item.file.language === 'javascript' && code === key) return item;
    else if (/^\[[^\]]*\]\s*:/.test(code) || code.startsWith(`get ${key}`)) return 'unknown';
    else if (keyOf(item) === key) return valueIn(item);
  }
  return 'absent';
}

function keyOf(item: Expression): string | undefined {
  const length = keyed.exec(codeIn(item))?.[0].length;
  return length ? item.file.spell(item.start, item.start + length).replace(/["\s:=>]/g, '') : undefined;
}

function valueIn(item: Expression): Value {
  const length = keyed.exec(codeIn(item))?.[0].length;
  return length ? trimmed(item.file, item.start + length, item.end) : 'unknown';
}

/** `{`, Go's `&pkg.Options{`, C#'s `new Options {`, Python's `dict(`. */
const objectOpening = /^(?:dict\(|(?:&?[\w.]+|new\b[\w.\s]*(?:\(\))?\s*)?\{)/;

function inside(given: Value, key: string, budget: Budget): Value[] {
  const value = resolve(given, budget);
  if (typeof value === 'string') return [value];
  const opening = objectOpening.exec(codeIn(value))?.[0].length;
  if (!opening || endOf(value.file.code, value.start + opening) !== value.end - 1) return ['unknown'];
  const items = itemsAt(value.file, value.start + opening - 1);
  return key === '*' ? items.map(valueIn) : [entry(items, key, budget)];
}

/** Follows names to what they were set to. A name that cannot be followed stays as it is. */
function resolve(given: Value, budget: Budget): Value {
  if (typeof given === 'string') return given;
  if (budget.steps-- <= 0) return 'unknown';
  const value = unwrapped(given);
  const code = codeIn(value);
  if (/^(?:undefined|null|nil|None)$/.test(code)) return 'absent';
  if (!/^[A-Za-z_$][\w$]*(?:\.[\w$]+)*$/.test(code) || /^(?:true|false)$/.test(code)) return value;
  const [name = '', ...keys] = code.split('.');
  const defined = definitionOf(value.file, name, value.start);
  if (!defined) return value;
  return resolve(
    keys.reduce<Value>((found, key) => inside(found, key, budget)[0] ?? 'unknown', defined),
    budget,
  );
}

function unwrapped(value: Expression): Expression {
  const { file, start, end } = value;
  const code = codeIn(value);
  const cast = /\s(?:as|satisfies)\s+[\w.<>[\]" |]+$/.exec(code.slice(-120));
  if (cast) return unwrapped(trimmed(file, start, end - cast[0].length));
  if (/^&\w+$/.test(code)) return { file, start: start + 1, end };
  const opening = /^(?:Object\.freeze)?\((?!\()/.exec(code)?.[0].length;
  const isWrapped = opening && endOf(file.code, start + opening) === end - 1;
  return isWrapped ? trimmed(file, start + opening, end - 1) : value;
}

/** What a name is set to, provided that it is set once, never changed, and is no parameter. */
function definitionOf(file: SourceFile, name: string, usedAt: number, depth = 3): Expression | null {
  const { code } = file;
  const definitions: Expression[] = [];
  const mentions = matchesIn(code, wholeName(name));
  if (mentions.length > 200) return null;
  for (const { index } of mentions) {
    const before = textBefore(code, index);
    const after = code.slice(index + name.length, index + name.length + 200);
    const assignment = /^(?:\s*:[^=;,(){}\n]+|[ \t]+[\w.*]+)?\s*:?=(?![=>])/.exec(after)?.[0];
    if (isChanged(before, after) || isParameter(file, index)) return null;
    if (/\bfunction\s+$/.test(before))
      definitions.push({ file, start: code.lastIndexOf('function', index), end: index });
    else if (assignment && !/[(,]\s*$/.test(before.replace(/\b(?:const|var) \(\s*$/, ''))) {
      definitions.push(expressionAt(file, index + name.length + assignment.length));
    } else if (/\b(?:let|var)\s+$/.test(before)) return null;
  }
  const binding = file.imports.bindings.find(({ local }) => local === name);
  const [only] = definitions.length === 1 ? definitions : [];
  if (!binding) {
    // A function that is called for its effect may change the object that it is given.
    const isLent = mentions.some(
      ({ index }) =>
        index !== usedAt &&
        lending.test(textBefore(code, index)) &&
        /^\s*[,)]/.test(code.slice(index + name.length, index + name.length + 9)),
    );
    return only && !(isLent && objectOpening.test(codeIn(only))) ? only : null;
  }
  const source = depth > 0 && definitions.length === 0 ? importedFile(file, binding.module) : null;
  return source && binding.name !== '*' ? definitionOf(source, binding.name, -1, depth - 1) : null;
}

const lending = /[\n;{]\s*(?:await )?(?!console\.|log|print)[\w$.]+\((?:[\w$.]+, ?)*&?$/;

function isChanged(before: string, after: string): boolean {
  return (
    /^(?:[!?]?\.[\w$]+|\[[^\]]*\])+\s*(?:\?\?|\|\||&&)?=(?![=>])|^\s*(?:\?\?|\|\||&&|\|)=|^\.(?:update|setdefault|pop)\(/.test(
      after,
    ) || /(?:Object\.assign\(|\bdelete |\bdel |Var\(&)\s*$/.test(before)
  );
}

function isParameter({ code }: SourceFile, offset: number): boolean {
  if (/^[\w$]+\s*=>/.test(code.slice(offset, offset + 80))) return true;
  const before = textBefore(code, offset, 400);
  if (!/[(,{]\s*(?:[\w.<>?]+ )?$/.test(before.slice(-60))) return false;
  if (/\b(?:const|let|var)\s*\{[^{}]*$/.test(before))
    return !/^[^{}]*\}\s*=\s*(?:await import|require)\(/.test(code.slice(offset, offset + 400));
  const open = before.search(/\([^()]*$/);
  if (open === -1) return false;
  if (/\b(?:def|func|fn|fun|function|constructor)\b[^=\n]*$/.test(before.slice(0, open))) return true;
  const close = endOf(code, offset - before.length + open + 1);
  const isControl = /\b(?:if|while|switch|for)\s*$/.test(before.slice(0, open));
  return !isControl && /^\)\s*(?::[^=;{}\n]+)?(?:=>|\{)/.test(code.slice(close, close + 120));
}
