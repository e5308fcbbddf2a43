import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { UserError } from '../../../model/errors.ts';
import { api } from '../../api/client.ts';
import { Callout, FormDialog, notify, TextField } from '../../ui/index.ts';
import { ComponentPicker } from './ComponentPicker.tsx';
import { type ComponentView, isServing } from './component-view.ts';

type Named = Pick<ComponentView, 'id' | 'name' | 'kind' | 'environment'>;

interface MergeDialogProps {
  component: Named;
  /** Where a suggestion has chosen it already. */
  into?: Named;
  onClose: () => void;
}

const inFull = ({ name, environment }: Named): string => (environment ? `${name} (${environment})` : name);

export function MergeDialog({ component, into: suggested, onClose }: MergeDialogProps): ReactNode {
  const [into, setInto] = useState(suggested);
  const [reason, setReason] = useState('');
  const merge = useMutation({
    async mutationFn() {
      if (!into) throw new UserError('Choose the component to merge it into.');
      await api.register.merge.mutate({ component: component.id, into: into.id, reason: reason || undefined });
    },
    onSuccess() {
      notify(`Merged into ${into?.name}`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Merge ${component.name}`}
      submitLabel="Merge"
      status={merge}
      onSubmit={merge.mutate}
      onClose={onClose}
    >
      {!suggested && (
        <ComponentPicker
          label="Merge into"
          among={isServing(component) ? 'server' : 'client'}
          without={[component.id]}
          onPick={setInto}
        />
      )}
      {into && (
        <Callout tone="accent" title={`${inFull(component)} becomes part of ${inFull(into)}`}>
          Their evidence and integrations are joined. Where both have a field, that of {into.name} is kept. You can
          split them again.
        </Callout>
      )}
      <TextField label="Reason" hint="Optional. It is kept in the history." value={reason} onChange={setReason} />
    </FormDialog>
  );
}
