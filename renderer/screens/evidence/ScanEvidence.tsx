import type { ReactNode } from 'react';
import type { ConfigEntry, InstalledHost, ScanReport, SdkUse, Signal, Unit, Usage } from '../../../model/scan.ts';
import { Badge, type Column, Facts, FileAndLine, Section, Term } from '../../ui/index.ts';
import { EndpointText } from '../sources/EndpointText.tsx';
import { ProblemTable, sdkColumns, TitledTable } from './scan-tables.tsx';

const where: Column<{ file: string; line?: number | null }> = {
  id: 'file',
  header: 'Where',
  sort: ({ file }) => file,
  cell: ({ file, line }) => <FileAndLine file={file} line={line} />,
};
const matched: Column<Usage | Signal>[] = [
  { id: 'match', header: 'Found', cell: ({ match }) => <code className="wrap-anywhere">{match}</code> },
  { id: 'context', header: 'In', sort: ({ context }) => context, cell: ({ context }) => context },
  where,
];

const unitColumns: Column<Unit>[] = [
  { id: 'name', header: 'Name', className: 'font-medium', sort: ({ name }) => name, cell: ({ name }) => name },
  { id: 'roles', header: 'Role', cell: ({ roles }) => roles.join(', ') || null },
  { id: 'folder', header: 'Folder', cell: ({ id }) => <FileAndLine file={id} /> },
  { id: 'commit', header: 'Commit', cell: ({ commit }) => commit && <code title={commit}>{commit.slice(0, 12)}</code> },
  { id: 'owners', header: 'CODEOWNERS', cell: ({ owners }) => owners.join(', ') || null },
];
const sdkUseColumns: Column<SdkUse>[] = [...sdkColumns, where];
const usageColumns: Column<Usage>[] = [
  { id: 'feature', header: 'Feature', sort: ({ feature }) => feature, cell: ({ feature }) => feature },
  ...matched,
];
const signalColumns: Column<Signal>[] = [
  {
    id: 'effect',
    header: 'Shows',
    cell: ({ role, effect, transport }) =>
      [role, effect !== 'role' && effect !== 'transport' && effect, transport].filter(Boolean).join(', '),
  },
  ...matched,
];
const entryColumns: Column<ConfigEntry>[] = [
  {
    id: 'name',
    header: 'Name',
    sort: ({ name }) => name,
    cell: ({ name, enabled, unpinned }) => (
      <>
        <span className="font-medium">{name}</span> {!enabled && <Badge>Disabled</Badge>}{' '}
        {unpinned && (
          <Badge tone="warn">
            <Term name="unpinned" />
          </Badge>
        )}
      </>
    ),
  },
  { id: 'host', header: 'Host application', sort: ({ host }) => host, cell: ({ host }) => host },
  { id: 'endpoint', header: 'Entry', cell: ({ endpoint }) => <EndpointText endpoint={endpoint} /> },
  where,
];
const hostColumns: Column<InstalledHost>[] = [
  { id: 'host', header: 'Host application', cell: ({ host }) => host },
  { id: 'version', header: 'Version', cell: ({ version }) => version },
  where,
];

export function ScanEvidence({ report }: { report: ScanReport }): ReactNode {
  const covered = Object.entries(report.covered);
  return (
    <>
      <Section title="What was covered">
        {covered.length > 0 ? (
          <Facts items={covered.map(([kind, count]) => [kind, count.toLocaleString('en-US')])} />
        ) : (
          <p className="text-muted">No manifest, config or source file was found.</p>
        )}
      </Section>
      <ProblemTable title="Could not be read" problems={report.problems} />
      <ProblemTable title="Passed over" problems={report.warnings} />
      <TitledTable title="Projects" columns={unitColumns} rows={report.units} />
      <TitledTable title="SDKs" columns={sdkUseColumns} rows={report.sdks} />
      <TitledTable title="Deprecated and removed features" columns={usageColumns} rows={report.usages} />
      <TitledTable title="Code that decides the role, transport or era" columns={signalColumns} rows={report.signals} />
      <TitledTable title="Servers in host configs" columns={entryColumns} rows={report.servers} />
      <TitledTable title="Installed host applications" columns={hostColumns} rows={report.hosts} />
    </>
  );
}
