import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../model/wording.ts';
import { api, trpc } from '../../api/client.ts';
import { Button, FormDialog, notify, TextField } from '../../ui/index.ts';

const labels = { owner: 'Owner', environment: 'Environment', classification: 'Data classification' };
type Name = keyof typeof labels;

interface BulkBarProps {
  ids: string[];
  onChange: (ids: string[]) => void;
  filters: Record<string, string>;
  /** How many components the filters match. */
  matching: number;
}

export function BulkBar({ ids, onChange, filters, matching }: BulkBarProps): ReactNode {
  const [field, setField] = useState<Name | null>(null);
  return (
    <div className="sticky bottom-0 z-20 flex flex-wrap items-center gap-2 border-t bg-accent-soft px-4 py-2">
      <span role="status" className="font-medium whitespace-nowrap">
        {ids.length.toLocaleString('en-US')} selected
      </span>
      {ids.length < matching && (
        <Button variant="ghost" onClick={async () => onChange(await api.views.componentIds.query(filters))}>
          Select all {matching.toLocaleString('en-US')}
        </Button>
      )}
      {(Object.keys(labels) as Name[]).map((name) => (
        <Button key={name} onClick={() => setField(name)}>
          Set {labels[name].toLowerCase()}
        </Button>
      ))}
      <Button variant="ghost" onClick={() => onChange([])}>
        Clear
      </Button>
      {field && <BulkDialog ids={ids} field={field} onClose={() => setField(null)} onDone={() => onChange([])} />}
    </div>
  );
}

function BulkDialog({
  ids,
  field,
  onClose,
  onDone,
}: {
  ids: string[];
  field: Name;
  onClose: () => void;
  onDone: () => void;
}): ReactNode {
  const [value, setValue] = useState('');
  const known = useQuery(trpc.views.valuesInUse.queryOptions()).data;
  const components = counted(ids.length, 'component');
  const save = useMutation(
    trpc.register.editMany.mutationOptions({
      onSuccess() {
        notify(`Updated ${components}`);
        onDone();
      },
    }),
  );
  return (
    <FormDialog
      title={`Set the ${labels[field].toLowerCase()} of ${components}`}
      status={save}
      onClose={onClose}
      onSubmit={() => save.mutate({ ids, fields: { [field]: value } })}
    >
      <TextField
        label={labels[field]}
        hint="This replaces what each of them has now."
        required
        pattern=".*\S.*"
        suggestions={known?.[field]}
        value={value}
        onChange={setValue}
      />
    </FormDialog>
  );
}
