import type { Mark } from '../../model/report.ts';

/** The colours of HTML and PDF. Each mark also has its own shape and word, for black and white. */
export const colours = {
  ink: '#151c28',
  muted: '#4d5868',
  faint: '#8791a0',
  line: '#d5dae2',
  fill: '#eef1f5',
  accent: '#111d33',
};

export const markColours: Record<Mark, string> = {
  good: '#0d6b4b',
  warn: '#855000',
  bad: '#b1232b',
  unknown: '#5b3fa8',
  none: colours.muted,
};

/** Outside text stays text: a control or direction character could change how what follows it reads. */
export function printable(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n]|[\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (found) =>
      /\s/.test(found) ? ' ' : codePointOf(found),
    );
}

export function codePointOf(character: string): string {
  return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For text and double-quoted attributes, in HTML and XML. */
export function escapeMarkup(text: string): string {
  return escapeEntities(printable(text));
}

export function escapeEntities(text: string): string {
  return text.replace(/[&<>"]/g, (found) => entities[found] ?? found);
}
