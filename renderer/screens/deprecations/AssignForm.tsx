import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Assignment } from '../../../model/deprecation.ts';
import { trpc } from '../../api/client.ts';
import { Form, notify, TextArea, TextField, useDraft } from '../../ui/index.ts';
import { OwnerField } from '../matrix/NameField.tsx';
import { useSeen } from '../matrix/use-seen.ts';

interface AssignFormProps {
  items: { id: string; revision: number }[];
  current?: Assignment;
  ownerHint?: string;
  onClose: () => void;
  onSaved?: () => void;
}

/** Sends only the fields that were changed. */
export function AssignForm({ items, current, ownerHint, onClose, onSaved }: AssignFormProps): ReactNode {
  const [opened] = useState({
    owner: current?.owner ?? '',
    due: current?.due ?? '',
    plan: current?.plan ?? '',
    ticket: current?.ticket ?? '',
  });
  const draft = useDraft(opened);
  const assign = useMutation(trpc.migration.assign.mutationOptions());
  const seen = useSeen(items, assign);
  function save(): void {
    const changed = Object.entries(draft.values).filter(([name, value]) => value !== opened[name as keyof Assignment]);
    const onSuccess = (): void => {
      notify('Saved');
      onSaved?.();
      onClose();
    };
    assign.mutate({ items: seen, ...Object.fromEntries(changed) }, { onSuccess });
  }
  return (
    <Form status={assign} onSubmit={save} onCancel={onClose}>
      <div className="grid grid-cols-2 gap-3">
        <OwnerField label="Owner" hint={ownerHint} {...draft.field('owner')} />
        <TextField label="Due date" placeholder="YYYY-MM-DD" {...draft.field('due')} />
      </div>
      <TextArea label="Plan" {...draft.field('plan')} />
      <TextField label="Ticket" placeholder="https://" {...draft.field('ticket')} />
    </Form>
  );
}
