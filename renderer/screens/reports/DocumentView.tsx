import type { ReactNode } from 'react';
import {
  type Block,
  type Chart,
  cellText,
  type Mark,
  markOf,
  type ReportCell,
  type ReportDocument,
} from '../../../model/report.ts';
import { Badge, Callout, chartColours, cx, Facts, statusLooks } from '../../ui/index.ts';

const markStatus = { good: 'pass', warn: 'warn', bad: 'fail', unknown: 'unknown', none: 'not-applicable' } as const;
const { green, amber, red, grey } = chartColours;
const barColours: Record<Mark, string> = { good: green, warn: amber, bad: red, unknown: grey, none: grey };

/** The document that the file is written from, drawn with the kit. */
export function DocumentView({ document: { title, subtitle, sections } }: { document: ReportDocument }): ReactNode {
  return (
    <article aria-label={title} className="flex flex-col gap-6">
      <div>
        <p className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</p>
        <p className="text-muted">{subtitle}</p>
      </div>
      {sections.map((section) => (
        <div key={section.title} className="flex flex-col gap-3">
          <h3 className="border-b border-line-strong pb-1 text-base font-semibold">{section.title}</h3>
          {inOrder(section.blocks).map(([key, block]) => (
            <BlockView key={key} block={block} />
          ))}
        </div>
      ))}
    </article>
  );
}

/** A document is never reordered, so a place in it is a sound key. */
function inOrder<Item>(items: readonly Item[]): [number, Item][] {
  return [...items.entries()];
}

function BlockView({ block }: { block: Block }): ReactNode {
  switch (block.type) {
    case 'heading':
      return (
        <h4 className="mt-2 flex items-center gap-2 font-semibold">
          {block.text} {block.mark && <MarkBadge word={block.mark} />}
        </h4>
      );
    case 'text':
      return block.strong ? <Callout>{block.text}</Callout> : <p>{block.text}</p>;
    case 'facts':
      return <Facts items={block.items} />;
    case 'charts':
      return (
        <div className="grid gap-x-8 gap-y-4 lg:grid-cols-3">
          {block.charts.map((chart) => (
            <ChartView key={chart.title} chart={chart} />
          ))}
        </div>
      );
    case 'table':
      return <TableView {...block} />;
    case 'form':
      return (
        <div className="grid grid-cols-2 gap-x-8">
          {block.fields.map((field) => (
            <div key={field} className="mt-10 border-t border-line-strong text-xs text-muted">
              {field}
            </div>
          ))}
        </div>
      );
  }
}

function MarkBadge({ word }: { word: ReportCell }): ReactNode {
  const { tone, icon } = statusLooks[markStatus[markOf(word)]];
  return word === null ? null : (
    <Badge tone={tone} icon={icon}>
      {word}
    </Badge>
  );
}

function ChartView({ chart: { title, bars } }: { chart: Chart }): ReactNode {
  const total = bars.reduce((sum, { count }) => sum + count, 0) || 1;
  return (
    <figure className="flex flex-col gap-1.5">
      <figcaption className="font-semibold">{title}</figcaption>
      {bars.map(({ label, count }) => (
        <div key={label} className="grid grid-cols-[4rem_1fr_2.5rem] items-center gap-2">
          {label}
          <div className="h-2 bg-neutral-soft">
            <div
              className="h-full"
              style={{ width: `${(100 * count) / total}%`, background: barColours[markOf(label)] }}
            />
          </div>
          <span className="text-right tabular-nums">{cellText(count)}</span>
        </div>
      ))}
    </figure>
  );
}

function TableView({
  table: { title, columns, rows, empty },
  total = 0,
}: Extract<Block, { type: 'table' }>): ReactNode {
  if (rows.length === 0) return <p className="text-muted">{empty}</p>;
  const width = columns.reduce((sum, column) => sum + column.width, 0);
  const aligned = (at: number): string =>
    cx('px-2 py-1.5', columns[at]?.kind === 'number' && 'text-right tabular-nums');
  return (
    <div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <section tabIndex={0} aria-label={`${title}, table`} className="overflow-x-auto">
        <table className="w-full table-fixed text-left text-xs" style={{ minWidth: `${width * 0.82}ch` }}>
          <thead className="bg-sunken align-bottom text-muted">
            <tr>
              {inOrder(columns).map(([at, column]) => (
                <th
                  key={at}
                  scope="col"
                  className={cx(aligned(at), 'font-medium', columns.length > 8 && 'truncate')}
                  style={{ width: column.kind === 'mark' ? '6rem' : `${column.width * 0.82}ch` }}
                >
                  {column.header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {inOrder(rows).map(([number, row]) => (
              <tr key={number} className="border-b align-top">
                {inOrder(row).map(([at, cell]) => (
                  <td key={at} className={cx(aligned(at), 'whitespace-pre-line wrap-anywhere')}>
                    {columns[at]?.kind === 'mark' ? (
                      <MarkBadge word={cell} />
                    ) : (
                      <div className={columns.length > 8 ? 'line-clamp-1' : undefined}>{cellText(cell)}</div>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {total > rows.length && (
        <p className="mt-1.5 text-xs text-muted">
          The first {rows.length} of {cellText(total)} rows. The file has them all.
        </p>
      )}
    </div>
  );
}
