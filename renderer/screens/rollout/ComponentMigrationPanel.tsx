import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { type Column, DataTable, Empty, Loaded, Section } from '../../ui/index.ts';
import { ItemDrawer } from '../deprecations/ItemDrawer.tsx';
import { itemColumns } from '../deprecations/item-columns.tsx';
import { CellDrawer } from '../matrix/CellDrawer.tsx';
import { cellColumns } from '../matrix/cell-columns.tsx';
import { gateColumns } from './gate-columns.tsx';
import { ServerPath } from './ServerPath.tsx';

/** The main screens' columns are sorted by the core. Here the rows stay worst first. */
function unsorted<Row>(columns: Column<Row>[]): Column<Row>[] {
  return columns.map((column) => ({ ...column, sort: undefined }));
}

const columns = { gates: unsorted(gateColumns), cells: unsorted(cellColumns), items: unsorted(itemColumns) };
const rowId = ({ id }: { id: string }): string => id;

export function ComponentMigrationPanel({ id }: { id: string }): ReactNode {
  const migration = useQuery(trpc.migration.ofComponent.queryOptions({ id }));
  return (
    <Loaded query={migration}>
      {({ gates, cells, items, path }) => (
        <>
          {gates.length > 0 && (
            <Section flush title="Gates">
              <DataTable label="Gates" columns={columns.gates} rows={gates} rowId={rowId} />
            </Section>
          )}
          <Section flush title="Pairings">
            <DataTable
              label="Pairings"
              columns={columns.cells}
              rows={cells}
              rowId={rowId}
              pageSize={10}
              empty={<Empty title="No pairing is known" />}
            />
          </Section>
          <Section flush title="Deprecated features in use">
            <DataTable
              label="Deprecated features"
              columns={columns.items}
              rows={items}
              rowId={rowId}
              empty={<Empty title="None has been found" />}
            />
          </Section>
          {path && <ServerPath path={path} />}
          <CellDrawer />
          <ItemDrawer />
        </>
      )}
    </Loaded>
  );
}
