import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Role } from '../../../model/vocabulary.ts';
import { trpc } from '../../api/client.ts';
import { Button, FormDialog, notify, useDraft } from '../../ui/index.ts';
import { NameField } from './NameField.tsx';

/** The names to start the form with. */
type Known = Partial<Record<Role, string>>;

export function AddPairing(known: Known): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Plus} onClick={() => setOpen(true)}>
        Add pairing
      </Button>
      {open && <PairingDialog known={known} onClose={() => setOpen(false)} />}
    </>
  );
}

function PairingDialog({ known, onClose }: { known: Known; onClose: () => void }): ReactNode {
  const draft = useDraft({ client: '', server: '', ...known });
  const add = useMutation(
    trpc.migration.addPairing.mutationOptions({
      onSuccess() {
        notify('Pairing added');
        onClose();
      },
    }),
  );
  return (
    <FormDialog
      title="Add a pairing"
      description="For a client and server that no host config or traffic shows together."
      submitLabel="Add"
      status={add}
      onClose={onClose}
      onSubmit={() => add.mutate(draft.values)}
    >
      <NameField of="client" label="Client" required {...draft.field('client')} />
      <NameField of="server" label="Server that it uses" required {...draft.field('server')} />
    </FormDialog>
  );
}
