import {
  type Block,
  cellText,
  markOf,
  type ReportCell,
  type ReportDocument,
  type ReportTable,
} from '../../model/report.ts';
import { printable } from './look.ts';

export function markdownOf({ title, sections }: ReportDocument): string {
  const parts = sections.flatMap((section) => [`## ${escaped(section.title)}`, ...section.blocks.map(blockText)]);
  return `${[`# ${escaped(title)}`, ...parts].join('\n\n')}\n`;
}

/** On one line, with no markup or link left live. An underscore inside a word is not markup. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/(?<=[^.:?\n])\n/g, ' · ')
    .replaceAll('\n', ' ');
}

function blockText(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `### ${escaped(block.text)}${block.mark ? `: ${block.mark}` : ''}`;
    case 'text':
      return escaped(block.text);
    case 'facts':
      return block.items.map(([label, value]) => `- **${escaped(label)}:** ${escaped(value)}`).join('\n');
    case 'charts':
      return block.charts
        .map(
          ({ title, bars }) =>
            `- **${title}:** ${bars.map(({ label, count }) => `${cellText(count)} ${label}`).join(', ')}`,
        )
        .join('\n');
    case 'table':
      return tableText(block.table);
    case 'form':
      return block.fields.map((field) => `- ${escaped(field)}:`).join('\n');
  }
}

function tableText({ columns, rows, empty }: ReportTable): string {
  if (rows.length === 0) return escaped(empty);
  const cell = (value: ReportCell, at: number): string => {
    const isLoud = columns[at]?.kind === 'mark' && ['bad', 'unknown'].includes(markOf(value));
    return isLoud ? `**${value}**` : escaped(cellText(value));
  };
  return [
    columns.map(({ header }) => escaped(header)),
    columns.map(({ kind }) => (kind === 'number' ? '---:' : '---')),
    ...rows.map((row) => row.map(cell)),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
