import { useMutation } from '@tanstack/react-query';
import { Merge, Split } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import {
  Badge,
  Button,
  type Column,
  DataTable,
  FileAndLine,
  FormDialog,
  notify,
  Section,
  Term,
  TextField,
  When,
} from '../../ui/index.ts';
import { TitledTable } from '../evidence/scan-tables.tsx';
import { MergeSuggestions } from '../register/MergeSuggestions.tsx';
import type { ComponentView } from './component-view.ts';
import { MergeDialog } from './MergeDialog.tsx';

const aliasLabels: Record<string, string> = {
  entry: 'Entered by hand',
  code: 'Source code',
  host: 'Host application',
  caller: 'Name in traffic',
  url: 'URL',
  command: 'Command',
  package: 'Package',
  script: 'Local script',
};

function describeAlias(alias: string): { label: string; text: string } {
  const [type = '', ...rest] = alias.split(':');
  return { label: aliasLabels[type] ?? type, text: rest.join(':').replace(/^((server|client|host|gateway):)?:?/, '') };
}

const placeColumns: Column<ComponentView['places'][number]>[] = [
  {
    id: 'source',
    header: 'Source',
    className: 'wrap-anywhere',
    sort: ({ source }) => source,
    cell: ({ source }) => source,
  },
  {
    id: 'file',
    header: 'File',
    cell: ({ file, line, unpinned }) => (
      <>
        <FileAndLine file={file} line={line} />{' '}
        {unpinned && (
          <Badge tone="warn">
            <Term name="unpinned" />
          </Badge>
        )}
      </>
    ),
  },
  { id: 'host', header: 'Host application', sort: ({ host }) => host, cell: ({ host }) => host },
  { id: 'commit', header: 'Commit', cell: ({ commit }) => commit && <code title={commit}>{commit.slice(0, 12)}</code> },
  { id: 'at', header: 'Last seen', sort: ({ at }) => at, cell: ({ at }) => <When at={at} /> },
];

/** The parts that make up one component, where each was found, and merging and splitting. */
export function Identity({ component }: { component: ComponentView }): ReactNode {
  const [merging, setMerging] = useState(false);
  const [splitting, setSplitting] = useState<string | null>(null);
  const columns: Column<{ alias: string; label: string; text: string }>[] = [
    { id: 'label', header: 'Part', className: 'w-44', cell: ({ label }) => label },
    { id: 'text', header: 'Known as', cell: ({ text }) => <code className="wrap-anywhere">{text}</code> },
    {
      id: 'split',
      header: 'Split',
      hideHeader: true,
      right: true,
      cell: ({ alias, text }) =>
        alias === component.id ? (
          <Badge>Primary</Badge>
        ) : (
          <Button
            small
            icon={Split}
            className="-my-1"
            aria-label={`Split off ${text}`}
            onClick={() => setSplitting(alias)}
          >
            Split off
          </Button>
        ),
    },
  ];
  return (
    <>
      <MergeSuggestions component={component.id} />
      <Section
        title="Parts"
        description="A repository, its endpoint and many config entries can be one component."
        actions={
          <Button small icon={Merge} onClick={() => setMerging(true)}>
            Merge into another
          </Button>
        }
        flush
      >
        <DataTable
          label="Parts"
          columns={columns}
          rows={component.aliases.map((alias) => ({ alias, ...describeAlias(alias) }))}
          rowId={({ alias }) => alias}
          pageSize={10}
        />
      </Section>
      <TitledTable title="Where it was found" columns={placeColumns} rows={component.places} />
      {merging && <MergeDialog component={component} onClose={() => setMerging(false)} />}
      {splitting && <SplitDialog component={component} alias={splitting} onClose={() => setSplitting(null)} />}
    </>
  );
}

function SplitDialog({
  component,
  alias,
  onClose,
}: {
  component: ComponentView;
  alias: string;
  onClose: () => void;
}): ReactNode {
  const [reason, setReason] = useState('');
  const split = useMutation(
    trpc.register.split.mutationOptions({
      onSuccess() {
        notify('Split off');
        onClose();
      },
    }),
  );
  return (
    <FormDialog
      title={`Split a part off ${component.name}`}
      submitLabel="Split off"
      status={split}
      onClose={onClose}
      onSubmit={() => split.mutate({ id: component.id, alias, reason: reason || undefined })}
    >
      <p>
        <code className="wrap-anywhere">{describeAlias(alias).text}</code> becomes a component of its own. No rescan
        joins them again.
      </p>
      <TextField label="Reason" hint="Optional. It is kept in the history." value={reason} onChange={setReason} />
    </FormDialog>
  );
}
