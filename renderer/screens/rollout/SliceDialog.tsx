import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Outputs, trpc } from '../../api/client.ts';
import { Button, FormDialog, notify, TextField, useDraft } from '../../ui/index.ts';
import { NameField, OwnerField } from '../matrix/NameField.tsx';
import { useSeen } from '../matrix/use-seen.ts';

export type SliceStart = Pick<Outputs['migration']['slices']['proposed'][number], 'name' | 'members'> & {
  owner?: string | null;
  target?: string | null;
};

interface SliceDialogProps {
  /** Left out for a new slice. */
  slice?: { id: string; revision: number };
  start: SliceStart;
  onClose: () => void;
}

export function SliceDialog({ slice, start, onClose }: SliceDialogProps): ReactNode {
  const draft = useDraft({
    name: start.name,
    owner: start.owner ?? '',
    target: start.target ?? '',
    server: '',
    client: '',
  });
  const [members, setMembers] = useState(start.members);
  const onSuccess = (): void => {
    notify('Slice saved');
    onClose();
  };
  const save = useMutation(trpc.migration.saveSlice.mutationOptions({ onSuccess }));
  const seen = useSeen(slice && { id: slice.id, revision: slice.revision }, save);
  const { server, client, ...fields } = draft.values;
  // What is typed but not yet added is saved too, so that it is not lost.
  const all = server.trim()
    ? [...members, { server, client: client || null, label: client ? `${client} with ${server}` : server }]
    : members;

  function add(): void {
    setMembers(all);
    draft.field('server').onChange('');
    draft.field('client').onChange('');
  }

  return (
    <FormDialog
      size="wide"
      title={slice ? 'Edit slice' : 'Plan a slice'}
      description={slice && 'Adding a member ends the slice’s own attestations and waivers.'}
      status={save}
      onClose={onClose}
      onSubmit={() => save.mutate({ slice: seen, ...fields, members: all })}
    >
      <div className="grid grid-cols-3 gap-3">
        <TextField label="Name" {...draft.field('name')} />
        <OwnerField label="Owner" {...draft.field('owner')} />
        <TextField label="Target date" placeholder="YYYY-MM-DD" {...draft.field('target')} />
      </div>
      <ul aria-label="Members" className="max-h-64 divide-y overflow-y-auto rounded-md border empty:hidden">
        {members.map((member, index) => (
          <li key={index} className="flex items-center justify-between py-1 pr-1 pl-3">
            {member.label}
            <Button
              small
              variant="ghost"
              icon={X}
              aria-label={`Take out ${member.label}`}
              onClick={() => setMembers(members.filter((each) => each !== member))}
            />
          </li>
        ))}
      </ul>
      <div className="grid grid-cols-[1fr_1fr_auto] items-end gap-3">
        <NameField of="server" label="Add a server" {...draft.field('server')} />
        <NameField
          of="client"
          label="Only with this client"
          placeholder="All of its clients"
          {...draft.field('client')}
        />
        <Button disabled={!server.trim()} onClick={add}>
          Add
        </Button>
      </div>
    </FormDialog>
  );
}
