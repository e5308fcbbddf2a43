import { type ReactNode, useMemo } from 'react';
import type { Problem, SdkVersion } from '../../../model/scan.ts';
import { Badge, type Column, DataTable, Section } from '../../ui/index.ts';

export const sdkColumns: Column<SdkVersion>[] = [
  {
    id: 'package',
    header: 'Package',
    sort: (sdk) => sdk.package,
    cell: (sdk) => (
      <>
        <span className="font-medium">{sdk.package}</span> {!sdk.direct && <Badge>Transitive</Badge>}
        <div className="text-xs text-muted">{sdk.ecosystem}</div>
      </>
    ),
  },
  { id: 'range', header: 'Declared', cell: ({ range }) => range && <code>{range}</code> },
  {
    id: 'version',
    header: 'Resolved',
    sort: ({ version }) => version,
    cell: ({ version }) => version && <code>{version}</code>,
  },
];

interface TitledTableProps<Row> {
  title: string;
  description?: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

/** A card for rows that have no id. It is left out where there are none. */
export function TitledTable<Row extends object>({
  title,
  description,
  columns,
  rows,
}: TitledTableProps<Row>): ReactNode {
  const numbered = useMemo(() => rows.map((row, position) => ({ ...row, position })), [rows]);
  if (rows.length === 0) return null;
  return (
    <Section title={title} description={description} flush>
      <DataTable
        label={title}
        columns={columns}
        rows={numbered}
        rowId={({ position }) => String(position)}
        pageSize={15}
      />
    </Section>
  );
}

const problemColumns: Column<Problem>[] = [
  {
    id: 'file',
    header: 'File',
    className: 'w-2/5',
    sort: ({ file }) => file,
    cell: ({ file }) => <code className="wrap-anywhere">{file}</code>,
  },
  { id: 'reason', header: 'Why', className: 'wrap-anywhere first-letter:uppercase', cell: ({ reason }) => reason },
];

export function ProblemTable({ title, problems }: { title: string; problems: readonly Problem[] }): ReactNode {
  return <TitledTable title={title} columns={problemColumns} rows={problems} />;
}
