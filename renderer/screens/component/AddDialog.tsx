import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../../api/client.ts';
import { componentPath, FormDialog, notify, useDraft } from '../../ui/index.ts';
import { ComponentFields } from './ComponentFields.tsx';
import { changesIn, draftOf } from './component-draft.ts';

const blank = draftOf();

export function AddDialog({ title, onClose }: { title: string; onClose: () => void }): ReactNode {
  const draft = useDraft(blank);
  const navigate = useNavigate();
  const { name, kind } = draft.values;
  const add = useMutation({
    mutationFn: async () => api.register.add.mutate({ ...changesIn(draft.values, blank), name, kind }),
    onSuccess({ id }) {
      notify(`Added ${name}`);
      navigate(componentPath(id));
    },
  });
  return (
    <FormDialog
      size="wide"
      title={title}
      description="Only the name is required."
      submitLabel="Add"
      onSubmit={add.mutate}
      status={add}
      onClose={onClose}
    >
      <ComponentFields draft={draft} />
    </FormDialog>
  );
}
