import { productName, productVersion } from '../../../model/product.ts';
import { type Block, type Chart, cellText, markOf, type ReportDocument } from '../../../model/report.ts';
import { dayOf } from '../../../model/time.ts';
import type { Work } from '../../../model/vocabulary.ts';
import { colours, markColours } from '../look.ts';
import { lineHeight, page, Sheet, type Style } from './sheet.ts';
import { drawTable } from './table.ts';

const text: Style = { size: 9 };
const quiet: Style = { ...text, colour: colours.muted };
const small: Style = { ...quiet, size: 7.5 };
const heading: Style = { size: 10.5, bold: true };
const inexactNote =
  'Some characters have no exact form in the fonts of this PDF. They are shown as code points, such as [U+1F600], or with their letters unjoined. The HTML report has them as they were written.';

/** The first section has the first page to itself, above the contents. */
export function pdfOf(document: ReportDocument, work: Work): Promise<Uint8Array> {
  const { title, subtitle, asOf, sections } = document;
  const maker = `${productName} ${productVersion}`;
  const sheet = new Sheet({ Title: `${title}, ${dayOf(asOf)}`, Creator: maker, CreationDate: new Date(asOf) });
  sheet.paragraph(title, { size: 22, bold: true, colour: colours.accent });
  sheet.paragraph(subtitle, { ...quiet, size: 11 });

  let contentsAt = { page: 1, y: 0 };
  const contents: [string, number][] = [];
  for (const [at, section] of sections.entries()) {
    if (at === 1) {
      sheet.need(roomForContents);
      contentsAt = { page: sheet.page, y: sheet.y };
      sheet.newPage();
    }
    openSection(sheet, `${at + 1}  ${section.title}`);
    contents.push([`${at + 1}  ${section.title}`, sheet.pages]);
    for (const block of section.blocks) drawBlock(sheet, block);
  }
  if (sheet.fonts.inexact) sheet.paragraph(`\n${inexactNote}`, small);

  sheet.page = contentsAt.page;
  drawContents(sheet, contents.slice(1), contentsAt.y);
  drawFooters(sheet, `${title}, as of ${dayOf(asOf)} · ${maker}`);
  return sheet.draw(work);
}

function openSection(sheet: Sheet, title: string): void {
  sheet.need(155);
  if (sheet.y > page.top) sheet.y += 14;
  sheet.bookmark(title);
  sheet.paragraph(title, { size: 14, bold: true, colour: colours.accent });
  sheet.box(page.left, sheet.y + 2, page.width, 1, colours.accent);
  sheet.y += 11;
}

function drawBlock(sheet: Sheet, block: Block): void {
  switch (block.type) {
    case 'heading':
      sheet.need(105);
      sheet.y += 6;
      if (block.mark)
        sheet.mark(
          block.mark,
          page.right - 14 - sheet.widthOf(block.mark, { ...text, bold: true }),
          sheet.y + 1.5,
          text.size,
        );
      sheet.paragraph(block.text, heading);
      sheet.y += 3;
      return;
    case 'text':
      if (block.strong) drawPanel(sheet, block.text);
      else sheet.paragraph(block.text, text);
      break;
    case 'facts':
      for (const [label, value] of block.items) {
        sheet.need(2 * lineHeight(text));
        sheet.write(label, page.left, sheet.y, quiet);
        sheet.paragraph(value, text, page.left + 66);
        sheet.y += 2;
      }
      break;
    case 'charts':
      drawCharts(sheet, block.charts);
      break;
    case 'table':
      if (block.table.rows.length === 0) sheet.paragraph(block.table.empty, quiet);
      drawTable(sheet, block.table);
      sheet.y += 2;
      break;
    case 'form':
      drawForm(sheet, block.fields);
  }
  sheet.y += 6;
}

function drawPanel(sheet: Sheet, words: string): void {
  const style = { size: 9.5 };
  const [left, right] = [page.left + 12, page.right - 10];
  const height = sheet.wrap(words, right - left, style).length * lineHeight(style) + 16;
  sheet.need(height);
  sheet.box(page.left, sheet.y, page.width, height, colours.fill);
  sheet.box(page.left, sheet.y, 2.5, height, colours.accent);
  sheet.y += 8;
  sheet.paragraph(words, style, left, right);
  sheet.y += 14;
}

function drawCharts(sheet: Sheet, charts: readonly Chart[]): void {
  const [gap, step, labelRoom, countRoom] = [22, 14, 54, 28];
  const width = (page.width + gap) / charts.length - gap;
  const height = 18 + step * Math.max(...charts.map(({ bars }) => bars.length));
  sheet.need(height);
  charts.forEach(({ title, bars }, at) => {
    const x = page.left + at * (width + gap);
    const room = width - labelRoom - countRoom;
    const total = bars.reduce((sum, { count }) => sum + count, 0);
    sheet.write(title, x, sheet.y, { ...text, bold: true });
    bars.forEach(({ label, count }, row) => {
      const y = sheet.y + 18 + row * step;
      sheet.mark(label, x, y, 8);
      sheet.box(x + labelRoom, y + 1.5, room, 7.5, colours.fill);
      if (count > 0)
        sheet.box(x + labelRoom, y + 1.5, Math.max(1, (room * count) / total), 7.5, markColours[markOf(label)]);
      sheet.write(cellText(count), x + width, y, { size: 8, right: true });
    });
  });
  sheet.y += height;
}

const half = (page.width - 30) / 2;
const sideOf = (isRight: boolean): number => (isRight ? page.right - half : page.left);

function drawForm(sheet: Sheet, fields: readonly string[]): void {
  const step = 44;
  const height = Math.ceil(fields.length / 2) * step + 12;
  sheet.need(height);
  fields.forEach((field, at) => {
    const [x, y] = [sideOf(at % 2 === 1), sheet.y + (Math.floor(at / 2) + 1) * step];
    sheet.box(x, y, half, 0.6, colours.ink);
    sheet.write(field, x, y + 2, small);
  });
  sheet.y += height;
}

const roomForContents = 100;

function drawContents(sheet: Sheet, entries: readonly [string, number][], top: number): void {
  const down = Math.ceil(entries.length / 2);
  sheet.write('Contents', page.left, top + 6, heading);
  entries.forEach(([title, number], at) => {
    const [x, y] = [sideOf(at >= down), top + 24 + (at % down) * 15];
    sheet.write(title, x, y, text);
    sheet.write(String(number), x + half, y, { ...text, right: true });
    sheet.box(x, y + 13.5, half, 0.4, colours.line);
  });
}

function drawFooters(sheet: Sheet, label: string): void {
  const y = page.bottom + 16;
  for (let number = 1; number <= sheet.pages; number++) {
    sheet.page = number;
    sheet.write(label, page.left, y, small);
    sheet.write(`Page ${number} of ${sheet.pages}`, page.right, y, { ...small, right: true });
  }
}
