import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { counted } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import { Dialog, Loaded } from '../../ui/index.ts';
import { AssignForm } from './AssignForm.tsx';

interface AssignDialogProps {
  ids: ReadonlySet<string>;
  onClose: () => void;
  onSaved: () => void;
}

/** It follows the items while it is open, so that a save which was refused can be made again. */
export function AssignDialog({ ids, onClose, onSaved }: AssignDialogProps): ReactNode {
  const items = useQuery(
    trpc.migration.matchingItems.queryOptions({}, { gcTime: 0, select: (all) => all.filter(({ id }) => ids.has(id)) }),
  );
  return (
    <Dialog
      title={`Assign ${counted(items.data?.length ?? ids.size, 'item')}`}
      description="A field left empty stays as it is."
      onClose={onClose}
    >
      <Loaded query={items}>{(chosen) => <AssignForm items={chosen} onClose={onClose} onSaved={onSaved} />}</Loaded>
    </Dialog>
  );
}
