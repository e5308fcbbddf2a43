import {
  createPaginatedRowModel,
  createSortedRowModel,
  functionalUpdate,
  type ReactTable,
  rowPaginationFeature,
  rowSelectionFeature,
  rowSortingFeature,
  type SortingState,
  sortFn_alphanumeric,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { type ComponentProps, type ReactNode, useMemo, useState } from 'react';
import type { Pager } from './Pager.tsx';

export interface Column<Row> {
  id: string;
  header: ReactNode;
  /** Null shows a dash. */
  cell: (row: Row) => ReactNode;
  /** What to sort by in the browser, or `true` where the core sorts by this column's id. */
  sort?: true | ((row: Row) => string | number | null);
  right?: boolean;
  hideHeader?: boolean;
  /** Stays in view while a wide table scrolls sideways. For the first column. */
  pinned?: boolean;
  /** Left out of a narrow window, so that the rest fits. */
  wideOnly?: boolean;
  className?: string;
}

export interface TableOptions<Row> {
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowId: (row: Row) => string;
  /** Given where the core sorts and pages. `sort` is a column's id, after "-" for descending. */
  remote?: {
    total: number;
    page: number;
    pageSize: number;
    sort?: string;
    onChange: (change: { sort?: string; page?: string }) => void;
  };
  /** Rows a page, where the browser does the paging. */
  pageSize?: number;
  selection?: { ids: readonly string[]; onChange: (ids: string[]) => void };
}

const features = tableFeatures({
  rowSortingFeature,
  rowPaginationFeature,
  rowSelectionFeature,
  sortedRowModel: createSortedRowModel(),
  paginatedRowModel: createPaginatedRowModel(),
});

interface DataTableState<Row extends object> {
  table: ReactTable<typeof features, Row>;
  paging: ComponentProps<typeof Pager>;
}

export function useDataTable<Row extends object>({
  columns,
  rows,
  rowId,
  remote,
  pageSize = 50,
  selection,
}: TableOptions<Row>): DataTableState<Row> {
  const [local, setLocal] = useState({ sort: '', page: '' });
  const lastPage = Math.max(1, Math.ceil(rows.length / pageSize));
  const view = remote ?? {
    total: rows.length,
    page: Math.min(Number(local.page) || 1, lastPage),
    pageSize,
    sort: local.sort,
    onChange: (change: object) => setLocal({ ...local, page: '', ...change }),
  };
  const sorting = useMemo(
    (): SortingState => (view.sort ? [{ id: view.sort.replace(/^-/, ''), desc: view.sort.startsWith('-') }] : []),
    [view.sort],
  );
  const pagination = useMemo(() => ({ pageIndex: view.page - 1, pageSize: view.pageSize }), [view.page, view.pageSize]);
  const selected = selection?.ids;
  const rowSelection = useMemo(() => Object.fromEntries((selected ?? []).map((id) => [id, true as const])), [selected]);
  const definitions = useMemo(
    () =>
      columns.map(({ id, sort }) => ({
        id,
        accessorFn: (row: Row) => (typeof sort === 'function' ? (sort(row) ?? undefined) : undefined),
        enableSorting: Boolean(sort),
        sortFn: sortFn_alphanumeric,
        sortUndefined: 'last' as const,
      })),
    [columns],
  );

  const table = useTable<typeof features, Row>({
    features,
    columns: definitions,
    data: rows,
    getRowId: rowId,
    state: { sorting, pagination, rowSelection },
    manualSorting: Boolean(remote),
    manualPagination: Boolean(remote),
    autoResetPageIndex: false,
    sortDescFirst: false,
    onSortingChange(update) {
      const [first] = functionalUpdate(update, sorting);
      view.onChange({ sort: first ? `${first.desc ? '-' : ''}${first.id}` : '' });
    },
    onRowSelectionChange: (update) => selection?.onChange(Object.keys(functionalUpdate(update, rowSelection))),
  });

  const onPage = (page: number): void => view.onChange({ page: String(page) });
  return { table, paging: { page: view.page, pageSize: view.pageSize, total: view.total, onPage } };
}
