import { buffer } from 'node:stream/consumers';
import { setImmediate as breathe } from 'node:timers/promises';
import PDFDocument from 'pdfkit';
import { type Mark, markOf } from '../../../model/report.ts';
import type { Work } from '../../../model/vocabulary.ts';
import { colours, markColours, printable } from '../look.ts';
import { Fonts, graphemesOf } from './fonts.ts';

export interface Style {
  size: number;
  bold?: boolean;
  colour?: string;
  right?: boolean;
}

/** A4, in points. */
export const page = { left: 42, right: 553, top: 46, bottom: 786, width: 511 };

export const lineHeight = ({ size }: Style): number => size * 1.34;

/** In a box of 8 by 8. The two that hold a gate closed are solid, so that they stand out without colour. */
const shapes: Record<Mark, { solid?: string; stroke: string }> = {
  good: { stroke: 'M1 4.4L3.2 6.6L7.2 1.6' },
  warn: { stroke: 'M4 1L7.4 7H0.6Z' },
  bad: { solid: 'M0 0H8V8H0Z', stroke: 'M2.2 2.2L5.8 5.8M5.8 2.2L2.2 5.8' },
  unknown: {
    solid: 'M4 -0.4A4.4 4.4 0 1 1 4 8.4A4.4 4.4 0 1 1 4 -0.4Z',
    stroke: 'M2.6 2.9C2.6 1.2 5.4 1.2 5.4 2.8C5.4 3.8 4 3.8 4 5M4 5.7V6.8',
  },
  none: { stroke: 'M1.5 4H6.5' },
};
const markIndent = 11;

/** Lays pages out first and draws them afterwards: page numbers are then known, and one page at a time is in memory. */
export class Sheet {
  readonly #pdf: PDFKit.PDFDocument;
  readonly #pages: (() => void)[][] = [[]];
  /** The page that is being laid out, from 1, and how far down it. */
  page = 1;
  readonly fonts = new Fonts();
  y = page.top;
  readonly #widths = [new Map<string, number>(), new Map<string, number>()];

  constructor(info: PDFKit.DocumentInfo) {
    const font = this.fonts.runsOf('', false)[0]?.font;
    this.#pdf = new PDFDocument({
      size: 'A4',
      margin: 0,
      autoFirstPage: false,
      lang: 'en',
      displayTitle: true,
      font,
      info,
    });
  }

  get pages(): number {
    return this.#pages.length;
  }

  newPage(): void {
    this.page = this.#pages.push([]);
    this.y = page.top;
  }

  /** Starts a page unless this one has that much room. */
  need(height: number): void {
    if (this.y + height > page.bottom) this.newPage();
  }

  widthOf(text: string, { size, bold = false }: Style): number {
    const known = this.#widths[Number(bold)] as Map<string, number>;
    let width = known.get(text);
    if (width === undefined) {
      const runs = this.fonts.runsOf(text, bold);
      width = runs.reduce((sum, run) => sum + this.#pdf.font(run.font, 1).widthOfString(run.text), 0);
      known.set(text, width);
    }
    return width * size;
  }

  /** Breaks between words, and inside a word only where it is wider than the line. */
  wrap(text: string, width: number, style: Style): string[] {
    const space = this.widthOf(' ', style);
    return printable(text)
      .split('\n')
      .flatMap((paragraph) => {
        const lines = [''];
        let used = 0;
        for (const word of paragraph.split(' ')) {
          this.#pieces(word, width, style).forEach((piece, at) => {
            const gap = at === 0 && used > 0 ? space : 0;
            const more = this.widthOf(piece, style);
            if (used > 0 && used + gap + more > width) {
              lines.push(piece);
              used = more;
            } else {
              lines[lines.length - 1] += gap ? ` ${piece}` : piece;
              used += gap + more;
            }
          });
        }
        return lines;
      });
  }

  #pieces(word: string, width: number, style: Style): string[] {
    const fits = (text: string): boolean => text.length < width && this.widthOf(text, style) <= width;
    return fits(word)
      ? [word]
      : word.split(/(?<=[/\-._:,@])/).flatMap((part) => (fits(part) ? part : graphemesOf(part)));
  }

  /** One line, with its top at `y`. */
  write(line: string, x: number, y: number, style: Style): void {
    const { size, bold = false, colour = colours.ink, right } = style;
    let left = right ? x - this.widthOf(line, style) : x;
    const runs = this.fonts.runsOf(line, bold);
    this.#later(() => {
      this.#pdf.fillColor(colour);
      for (const { font, text } of runs) {
        this.#pdf.font(font, size).text(text, left, y + size, { lineBreak: false, baseline: 'alphabetic' });
        if (runs.length > 1) left += this.#pdf.widthOfString(text);
      }
    });
  }

  /** Lines down from `y`, over as many pages as they need. */
  paragraph(text: string, style: Style, left = page.left, right = page.right): void {
    for (const line of this.wrap(text, right - left, style)) {
      this.need(lineHeight(style));
      this.write(line, left, this.y, style);
      this.y += lineHeight(style);
    }
  }

  mark(word: string, x: number, y: number, size: number): void {
    const mark = markOf(word);
    const colour = markColours[mark];
    const { solid, stroke } = shapes[mark];
    this.#later(() => {
      this.#pdf.save().translate(x, y + size * 0.65 - 4);
      if (solid) this.#pdf.path(solid).fill(colour);
      this.#pdf
        .lineWidth(1.05)
        .path(stroke)
        .stroke(solid ? 'white' : colour)
        .restore();
    });
    this.write(word, x + markIndent, y, { size, colour, bold: Boolean(solid) });
  }

  box(x: number, y: number, width: number, height: number, colour: string): void {
    this.#later(() => this.#pdf.rect(x, y, width, height).fill(colour));
  }

  bookmark(title: string): void {
    this.#later(() => this.#pdf.outline.addItem(title));
  }

  #later(draw: () => void): void {
    this.#pages[this.page - 1]?.push(draw);
  }

  async draw({ signal, progress }: Work): Promise<Uint8Array> {
    const written = buffer(this.#pdf);
    for (const [done, steps] of this.#pages.entries()) {
      progress({ message: 'Drawing the pages', done, total: this.pages });
      this.#pdf.addPage();
      for (const step of steps.splice(0)) step();
      await breathe();
      signal.throwIfAborted();
    }
    this.#pdf.end();
    return written;
  }
}
