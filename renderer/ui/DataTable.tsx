import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { type MouseEvent, type ReactNode, useRef } from 'react';
import { Pager } from './Pager.tsx';
import { Empty } from './States.tsx';
import { Blank } from './Text.tsx';
import { cx } from './tone.ts';
import { type TableOptions, useDataTable } from './use-data-table.ts';

export type { Column } from './use-data-table.ts';

interface DataTableProps<Row> extends TableOptions<Row> {
  label: string;
  /** Names a row's checkbox. */
  rowName?: (row: Row) => string;
  /** A shortcut for the mouse. Keep a real link or button in the row, for the keyboard. */
  onRowClick?: (row: Row) => void;
  empty?: ReactNode;
  /** Scrolls inside the window's height, under a fixed header. For the one main table of a screen. */
  tall?: boolean;
}

const cellShape = 'px-2 xl:px-3 first:pl-4 last:pr-4';
const sortIcons = { asc: ArrowUp, desc: ArrowDown, none: ChevronsUpDown };
const sortNames = { asc: 'ascending', desc: 'descending', none: undefined } as const;

export function DataTable<Row extends object>({
  label,
  rowName,
  onRowClick,
  empty,
  tall,
  ...options
}: DataTableProps<Row>): ReactNode {
  const { table, paging } = useDataTable(options);
  const scroller = useRef<HTMLElement>(null);
  const { columns, rows, rowId, selection } = options;
  if (rows.length === 0) return empty ?? <Empty title="Nothing to show" />;

  function click(event: MouseEvent, row: Row): void {
    const onControl = (event.target as Element).closest('a, button, input, label, select, summary, dialog');
    if (!onControl && getSelection()?.isCollapsed) onRowClick?.(row);
  }

  return (
    <>
      <section
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
        tabIndex={0}
        aria-label={`${label}, table`}
        className={cx(
          'relative overflow-auto -outline-offset-2',
          tall && 'max-h-[max(20rem,100dvh-16rem-var(--banner,0rem))]',
        )}
      >
        <table aria-label={label} className="w-full border-separate border-spacing-0 text-left">
          <thead className="sticky top-0 z-10 bg-sunken text-xs whitespace-nowrap text-muted">
            <tr className="*:h-8 *:border-b *:font-medium">
              {selection && (
                <th className="w-8 pl-4">
                  <input
                    type="checkbox"
                    aria-label="Select all rows on this page"
                    className="block size-3.5"
                    checked={table.getIsAllPageRowsSelected()}
                    onChange={table.getToggleAllPageRowsSelectedHandler()}
                  />
                </th>
              )}
              {columns.map(({ id, header, hideHeader, right, pinned, wideOnly }) => {
                const column = table.getColumn(id);
                const order = column?.getIsSorted() || 'none';
                const Icon = sortIcons[order];
                return (
                  <th
                    key={id}
                    scope="col"
                    aria-sort={sortNames[order]}
                    className={cx(
                      cellShape,
                      wideOnly && 'max-xl:hidden',
                      right && 'text-right',
                      pinned && 'sticky left-0 bg-sunken',
                    )}
                  >
                    {column?.getCanSort() ? (
                      <button
                        type="button"
                        className={cx(
                          'group inline-flex h-6 items-center gap-1 hover:text-ink',
                          order !== 'none' && 'text-ink',
                        )}
                        onClick={() => column.toggleSorting()}
                      >
                        {header}
                        <Icon size={12} className={cx(order === 'none' && 'opacity-40 group-hover:opacity-100')} />
                      </button>
                    ) : (
                      <span className={cx(hideHeader && 'sr-only')}>{header}</span>
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr
                key={row.id}
                className={cx(
                  'align-top *:border-b *:py-2 last:*:border-b-0',
                  row.getIsSelected() ? 'bg-accent-soft' : 'bg-surface hover:bg-sunken',
                  onRowClick && 'cursor-pointer',
                )}
                onClick={(event) => click(event, row.original)}
              >
                {selection && (
                  <td className="pl-4">
                    <label className="-m-2 block p-2">
                      <input
                        type="checkbox"
                        aria-label={`Select ${(rowName ?? rowId)(row.original)}`}
                        className="mt-0.75 block size-3.5"
                        checked={row.getIsSelected()}
                        onChange={row.getToggleSelectedHandler()}
                      />
                    </label>
                  </td>
                )}
                {columns.map(({ id, cell, right, pinned, wideOnly, className }) => (
                  <td
                    key={id}
                    className={cx(
                      cellShape,
                      wideOnly && 'max-xl:hidden',
                      right && 'text-right tabular-nums',
                      pinned && 'sticky left-0 bg-inherit',
                      className,
                    )}
                  >
                    {cell(row.original) ?? <Blank />}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Pager
        {...paging}
        always={tall}
        onPage={(page) => {
          paging.onPage(page);
          scroller.current?.scrollTo({ top: 0 });
          scroller.current?.querySelector('thead')?.scrollIntoView({ block: 'nearest' });
        }}
      />
    </>
  );
}
