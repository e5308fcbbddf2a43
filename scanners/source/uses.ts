import { type Language, languages } from '../../knowledge/source/languages.ts';
import type { Marker } from '../../knowledge/source/marker.ts';
import { markers } from '../../knowledge/source/markers.ts';
import { wireMarkers } from '../../knowledge/source/markers-wire.ts';
import { unique } from '../../model/lists.ts';
import type { Usage } from '../../model/scan.ts';
import { bracketsAround } from './expressions.ts';
import { isInImport } from './imports.ts';
import { inString } from './lex.ts';
import { matchesIn, remembered } from './patterns.ts';
import { type SourceFile, textBefore } from './source-file.ts';

export type FoundUse = Pick<Usage, 'feature' | 'role' | 'match'> & { offset: number };

function markersOf(language: Language): Marker[] {
  return [...markers[language], ...wireMarkers];
}

/** Names that make a file worth reading even if it imports no SDK. */
export function useCues(language: Language): string[] {
  return markersOf(language)
    .filter(({ needs }) => needs !== 'sdk')
    .flatMap(({ names, cue }) => cue?.source ?? names);
}

/** All the markers of a language as one search, which is several times faster than one search each. */
class Finder {
  readonly pattern: RegExp;
  readonly #markers: Marker[];
  readonly #patterns: [string, RegExp][];
  readonly #byName = new Map<string, Marker[]>();

  constructor(all: Marker[]) {
    this.#markers = all;
    const names = unique(all.flatMap((marker) => marker.names)).sort((a, b) => b.length - a.length);
    const plain = names.filter((name) => /^[\w/:-]+$/.test(name));
    const others = names.filter((name) => !plain.includes(name));
    this.#patterns = others.map((name) => [name, new RegExp(`^(?:${name})$`)]);
    // V8 merges the common beginnings of plain words that stand side by side.
    this.pattern = new RegExp(`\\b(?=\\w)(?:${[...others, ...plain].join('|')})\\b`, 'g');
  }

  named(name: string): Marker[] {
    const known = this.#byName.get(name);
    if (known) return known;
    const spellings = [name, ...this.#patterns.filter(([, pattern]) => pattern.test(name)).map(([source]) => source)];
    const found = this.#markers.filter(({ names }) => names.some((one) => spellings.includes(one)));
    this.#byName.set(name, found);
    return found;
  }
}

const finderFor = remembered((language: Language) => new Finder(markersOf(language)));

export function usesIn(file: SourceFile): FoundUse[] {
  const { language, text } = file;
  const finder = finderFor(language);
  const holds = remembered((pattern: RegExp) => pattern.test(text));
  const isWarranted = ({ needs, beside }: Marker): boolean =>
    (needs === 'nothing' ||
      holds(languages[language].sdkImport) ||
      (needs === 'mention' && (holds(mention) || mention.test(file.path)))) &&
    (!beside || holds(beside));

  const uses: FoundUse[] = [];
  const consider = (name: string, offset: number, end: number): void => {
    for (const marker of finder.named(name)) {
      if (!fits(marker, text, offset, end) || !isWarranted(marker) || !hasForm(marker, file, offset, end)) continue;
      if (marker.within && !marker.within.test(ownerOf(file, offset))) continue;
      if (!isInImport(file, offset)) uses.push({ feature: marker.feature, role: marker.role, match: name, offset });
    }
  };
  const renamed = new Map<string, string>();
  for (const { index, 0: name } of matchesIn(text, finder.pattern)) {
    consider(name, index, index + name.length);
    renaming.lastIndex = index + name.length;
    const local = renaming.exec(text)?.[1];
    if (local && local !== name && isInImport(file, index)) renamed.set(local, name);
  }
  for (const [local, name] of renamed) {
    for (const { index } of text.matchAll(new RegExp(`\\b${local}\\b`, 'g')))
      consider(name, index, index + local.length);
  }
  return uses;
}

const renaming = /\s{1,40}as\s{1,40}(\w+)/y;
const mention = /mcp|modelcontextprotocol|tools\/(?:list|call)/i;

function fits(
  { before, after, notBefore, notAfter, form }: Marker,
  text: string,
  offset: number,
  end: number,
): boolean {
  const following = text.slice(end, end + 300);
  if ((after && !after.test(following)) || notAfter?.test(following)) return false;
  const leading = textBefore(text, offset, form === 'name' ? 100 : 400);
  return (!before || before.test(leading)) && !notBefore?.test(leading);
}

/** What stands before a key: `owner.key`, or `owner = { key }`. */
function ownerOf({ code, text }: SourceFile, offset: number): string {
  const member = /\w+[!?]?(?:\.|\[["':])$/.exec(textBefore(text, offset))?.[0];
  const [open] = bracketsAround(code, offset);
  return member ?? (open === undefined ? '' : (/[^\n,({]*$/.exec(textBefore(text, open).trimEnd())?.[0] ?? ''));
}

function hasForm({ form }: Marker, file: SourceFile, offset: number, end: number): boolean {
  const found = file.code[offset];
  if (found === inString) return form !== 'name' && isProtocolString(file, offset, end);
  // Ruby lists words without quotes, in %w[].
  const isWord = file.language === 'ruby' && file.code.slice(offset, end).includes('/');
  return (form !== 'string' || isWord) && found !== ' ';
}

/** A string that is the name, a list of headers or a piece of a message, and not prose that speaks of one. */
function isProtocolString({ code, text }: SourceFile, offset: number, end: number): boolean {
  const leading = textBefore(code, offset, 300);
  const start = offset - leading.length + Math.max(0, leading.lastIndexOf('"'));
  const close = code.slice(end, end + 300).indexOf('"');
  const name = text.slice(offset, end);
  const before = text.slice(start, offset).replace(/^[@$r#]{0,9}(?:"""|'''|["'`])/, '');
  const after = text.slice(end, close === -1 ? end + 300 : end + close).replace(/["'`#]+$/, '');
  if (before === '' && after === '') return true;
  if (/"method\\?"\s*:\s*\\?"$/.test(before) || (/(?:json:"|\\?")$/.test(before) && /^(?:\\?"\s*:|,omit)/.test(after)))
    return true;
  if (name.startsWith('event:')) return before === '' || /\\n$/.test(before);
  if (!name.includes('-')) return /^json:"$/.test(before);
  const isList = /^(?:[\w-]+: ?)?(?:[\w-]+, ?)*$/.test(before) && /^(?:, ?[\w-]+)*,? ?$/.test(after);
  return isList || (/(?:^|\\n)$/.test(before) && /^: ?(?:$|[$%{#]|\\\()/.test(after));
}
