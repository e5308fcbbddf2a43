import { hash } from 'node:crypto';
import {
  type Block,
  type Chart,
  cellText,
  markOf,
  type ReportCell,
  type ReportDocument,
  type ReportTable,
} from '../../model/report.ts';
import { colours, escapeMarkup as escaped, markColours } from './look.ts';

const { ink, muted, line, fill, accent } = colours;

const style = `
*{box-sizing:border-box}
body{max-width:72rem;margin:0 auto;padding:2.5rem 1.5rem;font:14px/1.45 system-ui,sans-serif;color:${ink};background:#fff}
h1{margin:0;font-size:1.9rem;color:${accent}}
header p{margin:.2rem 0 1rem;font-size:1.05rem;color:${muted}}
nav{display:flex;flex-wrap:wrap;gap:.3rem 1.2rem}
a{color:#1f52c2}
h2{margin:2.4rem 0 .9rem;padding-bottom:.3rem;border-bottom:2px solid ${accent};font-size:1.3rem;color:${accent}}
h3{display:flex;justify-content:space-between;margin:1.6rem 0 .4rem;font-size:1rem}
dl{display:grid;grid-template-columns:7rem 1fr;gap:.3rem 1rem}
dt{color:${muted}}
dd{margin:0}
.strong{padding:.8rem 1rem;border-left:3px solid ${accent};background:${fill}}
.charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(13rem,1fr));gap:1rem 2.5rem;margin:1.4rem 0}
figure{display:grid;grid-template-columns:6rem 1fr auto;gap:.3rem .6rem;align-content:start;align-items:center;margin:0}
figcaption{grid-column:1/-1;font-weight:600}
svg{width:100%;height:.7rem;background:${fill};fill:currentColor}
table{width:100%;margin:.6rem 0 1rem;border-collapse:collapse;table-layout:fixed;font-size:13px}
th,td{padding:.35rem .5rem;border-bottom:1px solid ${line};text-align:left;vertical-align:top;white-space:pre-line;overflow-wrap:anywhere}
th{position:sticky;top:0;background:${fill};font-weight:600;vertical-align:bottom}
.number{text-align:right;font-variant-numeric:tabular-nums}
.empty{color:${muted}}
b{font-weight:600}
b::before{display:inline-block;width:1.1em}
.good{color:${markColours.good}}b.good::before{content:"✓"/""}
.warn{color:${markColours.warn}}b.warn::before{content:"▲"/""}
.bad{color:${markColours.bad}}b.bad::before{content:"✕"/""}
.unknown{color:${markColours.unknown}}b.unknown::before{content:"?"/""}
.form{display:grid;grid-template-columns:1fr 1fr;gap:0 3rem}
.form div{margin-top:3.2rem;border-top:1px solid ${ink};color:${muted}}
@media print{body{padding:0}nav{display:none}th{position:static}tr,figure,.form{break-inside:avoid}h2,h3{break-after:avoid}section:first-child{break-after:page}}
`;

const policy = `default-src 'none'; style-src 'sha256-${hash('sha256', style, 'base64')}'`;

/** One file that loads nothing and runs nothing. */
export function htmlOf({ title, subtitle, asOf, sections }: ReportDocument): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escaped(title)}, ${asOf.slice(0, 10)}</title>
<style>${style}</style>
</head>
<body>
<header><h1>${escaped(title)}</h1><p>${escaped(subtitle)}</p></header>
<nav aria-label="Contents">${sections.map((each, at) => `<a href="#s${at}">${escaped(each.title)}</a>`).join('')}</nav>
<main>${sections.map((each, at) => `<section id="s${at}"><h2>${escaped(each.title)}</h2>\n${each.blocks.map(blockHtml).join('\n')}</section>`).join('\n')}</main>
</body>
</html>
`;
}

function blockHtml(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `<h3>${escaped(block.text)}${block.mark ? ` ${markHtml(block.mark)}` : ''}</h3>`;
    case 'text':
      return `<p${block.strong ? ' class="strong"' : ''}>${escaped(block.text)}</p>`;
    case 'facts':
      return `<dl>${block.items.map(([label, value]) => `<dt>${escaped(label)}</dt><dd>${escaped(value)}</dd>`).join('')}</dl>`;
    case 'charts':
      return `<div class="charts">${block.charts.map(chartHtml).join('')}</div>`;
    case 'table':
      return tableHtml(block.table);
    case 'form':
      return `<div class="form">${block.fields.map((field) => `<div>${escaped(field)}</div>`).join('')}</div>`;
  }
}

function markHtml(word: ReportCell): string {
  return word === null ? '' : `<b class="${markOf(word)}">${escaped(cellText(word))}</b>`;
}

function chartHtml({ title, bars }: Chart): string {
  const total = bars.reduce((sum, { count }) => sum + count, 0) || 1;
  const rows = bars.map(
    ({ label, count }) =>
      `${markHtml(label)}<svg class="${markOf(label)}" aria-hidden="true"><rect width="${((100 * count) / total).toFixed(1)}%" height="100%"/></svg><span class="number">${cellText(count)}</span>`,
  );
  return `<figure><figcaption>${escaped(title)}</figcaption>${rows.join('')}</figure>`;
}

function tableHtml({ title, columns, rows, empty }: ReportTable): string {
  if (rows.length === 0) return `<p class="empty">${escaped(empty)}</p>`;
  const total = columns.reduce((sum, { width }) => sum + width, 0);
  const widths = columns.map(({ width }) => `<col width="${Math.round((100 * width) / total)}%">`);
  const aligned = columns.map(({ kind }) => (kind === 'number' ? ' class="number"' : ''));
  const headers = columns.map(({ header }, at) => `<th scope="col"${aligned[at]}>${escaped(header)}</th>`);
  const cellHtml = (cell: ReportCell, at: number): string =>
    `<td${aligned[at]}>${columns[at]?.kind === 'mark' ? markHtml(cell) : escaped(cellText(cell))}</td>`;
  const body = rows.map((row) => `<tr>${row.map(cellHtml).join('')}</tr>`);
  return `<table aria-label="${escaped(title)}"><colgroup>${widths.join('')}</colgroup><thead><tr>${headers.join('')}</tr></thead><tbody>\n${body.join('\n')}</tbody></table>`;
}
