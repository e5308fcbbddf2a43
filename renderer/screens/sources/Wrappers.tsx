import { useMutation, useQuery } from '@tanstack/react-query';
import { Package, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Wrapper } from '../../../model/decision.ts';
import { type Ecosystem, ecosystems } from '../../../model/vocabulary.ts';
import { trpc } from '../../api/client.ts';
import {
  Button,
  type Column,
  DataTable,
  Empty,
  FormDialog,
  Loaded,
  notify,
  Section,
  SelectField,
  TextField,
  useDraft,
} from '../../ui/index.ts';

const columns: Column<Wrapper>[] = [
  { id: 'package', header: 'Package', className: 'font-medium', cell: (row) => row.package },
  { id: 'ecosystem', header: 'Ecosystem', cell: (row) => row.ecosystem },
  { id: 'wraps', header: 'Wraps', cell: (row) => row.wraps },
  { id: 'version', header: 'Version inside', cell: (row) => row.version },
];

export function Wrappers(): ReactNode {
  const query = useQuery(trpc.register.wrappers.queryOptions());
  const [adding, setAdding] = useState(false);
  return (
    <Loaded query={query}>
      {(wrappers) => (
        <Section
          title="In-house wrappers"
          actions={
            <Button small icon={Plus} onClick={() => setAdding(true)}>
              Add wrapper
            </Button>
          }
          flush
        >
          <DataTable
            label="In-house wrappers"
            columns={columns}
            rows={wrappers}
            rowId={(row) => `${row.ecosystem} ${row.package}`}
            empty={
              <Empty icon={Package} title="No wrappers yet">
                Name a package of your own that wraps an MCP SDK, and scans find the projects that use it.
              </Empty>
            }
          />
          {adding && <AddWrapper onClose={() => setAdding(false)} />}
        </Section>
      )}
    </Loaded>
  );
}

function AddWrapper({ onClose }: { onClose: () => void }): ReactNode {
  const { values, field } = useDraft({ ecosystem: 'npm' as Ecosystem, package: '', wraps: '', version: '' });
  const sdks = useQuery(trpc.views.sdkNames.queryOptions({ ecosystem: values.ecosystem }));
  const add = useMutation(
    trpc.register.addWrapper.mutationOptions({
      onSuccess() {
        notify('Added. The next audit looks for it.');
        onClose();
      },
    }),
  );
  return (
    <FormDialog
      title="Add a wrapper"
      submitLabel="Add"
      status={add}
      onClose={onClose}
      onSubmit={() => add.mutate({ ...values, version: values.version || undefined })}
    >
      <SelectField label="Ecosystem" options={ecosystems} {...field('ecosystem')} />
      <TextField label="Your package" required mono {...field('package')} />
      <TextField label="The SDK it wraps" required mono suggestions={sdks.data ?? []} {...field('wraps')} />
      <TextField
        label="SDK version inside it"
        hint="Optional. Used where no lockfile says."
        mono
        {...field('version')}
      />
    </FormDialog>
  );
}
