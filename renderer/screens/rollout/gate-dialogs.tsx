import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Criterion, Gate } from '../../../model/gate.ts';
import { freshDays } from '../../../model/time.ts';
import { trpc } from '../../api/client.ts';
import { FormDialog, TextArea, TextField, useDraft } from '../../ui/index.ts';
import { OwnerField } from '../matrix/NameField.tsx';
import { useSeen } from '../matrix/use-seen.ts';

interface CriterionDialogProps {
  gate: Gate;
  criterion: Criterion;
  onClose: () => void;
}

export function AttestDialog({ gate, criterion, onClose }: CriterionDialogProps): ReactNode {
  const draft = useDraft({ note: '', link: '' });
  const attest = useMutation(trpc.migration.attest.mutationOptions({ onSuccess: onClose }));
  const revision = useSeen(gate.revision, attest);
  return (
    <FormDialog
      title={`Attest: ${criterion.title}`}
      description={`For what cannot be tested. It shows as declared, counts for ${freshDays} days, and cannot outvote a failing test.`}
      submitLabel="Attest"
      status={attest}
      onClose={onClose}
      onSubmit={() => attest.mutate({ gate: gate.id, revision, criterion: criterion.id, ...draft.values })}
    >
      <TextArea label="Note" hint="What was checked, and how." {...draft.field('note')} />
      <TextField label="Link" placeholder="https://" {...draft.field('link')} />
    </FormDialog>
  );
}

export function WaiveDialog({ gate, criterion, onClose }: CriterionDialogProps): ReactNode {
  const draft = useDraft({ approver: '', reason: '', expires: '' });
  const waive = useMutation(trpc.migration.waive.mutationOptions({ onSuccess: onClose }));
  const revision = useSeen(gate.revision, waive);
  return (
    <FormDialog
      title={`Waive: ${criterion.title}`}
      description="The criterion keeps its status, but does not hold the gate closed until the waiver expires."
      submitLabel="Waive"
      status={waive}
      onClose={onClose}
      onSubmit={() => waive.mutate({ gate: gate.id, revision, criterion: criterion.id, ...draft.values })}
    >
      <OwnerField label="Approver" {...draft.field('approver')} />
      <TextArea label="Reason" {...draft.field('reason')} />
      <TextField label="Expires" placeholder="YYYY-MM-DD" {...draft.field('expires')} />
    </FormDialog>
  );
}

export function SignOffDialog({ gate, seal, onClose }: { gate: Gate; seal: string; onClose: () => void }): ReactNode {
  const draft = useDraft({ note: '' });
  const [shown] = useState(seal);
  const signOff = useMutation(trpc.migration.signOff.mutationOptions({ onSuccess: onClose }));
  return (
    <FormDialog
      title={`Sign off ${gate.subject}`}
      description="The evidence is recorded as it stands. The sign-off is flagged if that changes."
      submitLabel="Sign off"
      status={signOff}
      onClose={onClose}
      onSubmit={() => signOff.mutate({ gate: gate.id, seal: shown, ...draft.values })}
    >
      <TextArea label="Note" {...draft.field('note')} />
    </FormDialog>
  );
}
