import type { Language } from '../../knowledge/source/languages.ts';
import { type Imports, importsOf } from './imports.ts';
import { codeOf } from './lex.ts';

/** One file of code. Each view of it is worked out when first asked for, since most files need none. */
export class SourceFile {
  readonly path: string;
  readonly text: string;
  readonly language: Language;
  /** Another file of the same scan, by its relative path. */
  readonly open: (path: string) => SourceFile | null;
  #code?: string;
  #imports?: Imports;

  constructor(path: string, text: string, language: Language, open: (path: string) => SourceFile | null) {
    this.path = path;
    this.text = text;
    this.language = language;
    this.open = open;
  }

  get code(): string {
    this.#code ??= codeOf(this.text, this.language);
    return this.#code;
  }

  get imports(): Imports {
    this.#imports ??= importsOf(this);
    return this.#imports;
  }

  /** A stretch of code on one line, without comments, and with its strings in double quotes. */
  spell(start: number, end: number): string {
    return this.code
      .slice(start, end)
      .replace(
        /"[^"]*"/g,
        (string, at: number) => `"${unquote(this.text.slice(start + at, start + at + string.length))}"`,
      )
      .replace(/\s+/g, ' ')
      .trim();
  }
}

export function unquote(literal: string): string {
  return literal.replace(/^[@$r#]{0,9}["'`]{1,3}|["'`]{1,3}#{0,8}$/g, '');
}

/** Gives the line of an offset. */
export function lineFinder(text: string): (offset: number) => number {
  let at = 0;
  let line = 1;
  // Offsets mostly come in order, so it goes on from the last one.
  return (offset) => {
    if (offset < at) [at, line] = [0, 1];
    for (let next = text.indexOf('\n', at); next !== -1 && next < offset; next = text.indexOf('\n', at)) {
      at = next + 1;
      line += 1;
    }
    return line;
  };
}

export function textBefore(text: string, offset: number, length = 80): string {
  return text.slice(Math.max(0, offset - length), offset);
}
