import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import bidiFactory from 'bidi-js';
import { create, type Font } from 'fontkit';
import { codePointOf } from '../look.ts';

/** Text that one font draws in one direction. `font` is its file. */
export interface Run {
  font: string;
  text: string;
}

/** Family and subset, in the order they are tried. Unifont is plain, but has nearly all of Unicode's first plane. */
const faces = [
  ...'latin latin-ext vietnamese greek greek-ext cyrillic cyrillic-ext devanagari'
    .split(' ')
    .map((subset) => ['noto-sans', subset]),
  ...['arabic', 'hebrew', 'thai'].map((script) => [`noto-sans-${script}`, script]),
  ['unifont', 'latin'],
] as [string, string][];

const { resolve } = createRequire(import.meta.url);
const filesOf = (weight: number): string[] =>
  faces.map(([family, subset]) =>
    resolve(`@fontsource/${family}/files/${family}-${subset}-${family === 'unifont' ? 400 : weight}-normal.woff`),
  );
const [regularFiles, boldFiles] = [filesOf(400), filesOf(600)];

const segmenter = new Intl.Segmenter('en');
const bidi = bidiFactory();
const isPlain = (text: string): boolean => /^[ -~]*$/.test(text);
const rightToLeft = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const invisible = /\p{Default_Ignorable_Code_Point}/u;
/** Scripts whose letters change with their neighbours, which Unifont cannot show. */
const needsShaping = /[\u0600-\u0fff\u1000-\u109f\u1780-\u18af]/;

export function graphemesOf(text: string): string[] {
  return isPlain(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Picks a font for each character, so that none is ever left blank. */
export class Fonts {
  /** Something was drawn as a code point, or with its letters unjoined. */
  inexact = false;
  readonly #opened = new Map<string, Font>();
  readonly #chosen = new Map<string, Run>();

  /** From left to right, as they are drawn. */
  runsOf(text: string, bold: boolean): Run[] {
    const files = bold ? boldFiles : regularFiles;
    if (isPlain(text)) return [{ font: files[0] as string, text }];
    const levels = rightToLeft.test(text) ? bidi.getEmbeddingLevels(text, 'ltr') : null;
    const runs: (Run & { start: number })[] = [];
    let start = 0;
    for (const grapheme of graphemesOf(text)) {
      const isBackwards = ((levels?.levels[start] ?? 0) & 1) === 1;
      const run = this.#choose((isBackwards && bidi.getMirroredCharacter(grapheme)) || grapheme, files);
      const last = runs.at(-1);
      // The font reverses the letters of a right-to-left word. All else on such a line is put in order here.
      const joins = last?.font === run.font && (!levels || (/^\p{L}/u.test(last.text) && /^\p{L}/u.test(grapheme)));
      if (last && joins) last.text += run.text;
      else runs.push({ ...run, start });
      start += grapheme.length;
    }
    if (!levels) return runs;
    const order = new Map(bidi.getReorderedIndices(text, levels).map((index, place) => [index, place]));
    return runs.sort((left, right) => (order.get(left.start) ?? 0) - (order.get(right.start) ?? 0));
  }

  #choose(grapheme: string, files: string[]): Run {
    const key = `${files[0]} ${grapheme}`;
    let run = this.#chosen.get(key);
    if (!run) {
      const text = grapheme.normalize('NFC');
      const needed = [...text].filter((character) => !invisible.test(character));
      const font = files.find((file) =>
        needed.every((each) => this.#open(file).hasGlyphForCodePoint(each.codePointAt(0) ?? 0)),
      );
      this.inexact ||= !font || (font === files.at(-1) && needsShaping.test(text));
      run = font ? { font, text } : { font: files[0] as string, text: needed.map(codePointOf).join('') };
      this.#chosen.set(key, run);
    }
    return run;
  }

  #open(file: string): Font {
    const font = this.#opened.get(file) ?? (create(readFileSync(file)) as Font);
    this.#opened.set(file, font);
    return font;
  }
}
