import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, trpc } from '../../api/client.ts';
import { Dialog, Form, Loaded, notify, useDraft } from '../../ui/index.ts';
import { ComponentFields } from './ComponentFields.tsx';
import { changesIn, draftOf, type TextName } from './component-draft.ts';
import type { ComponentView } from './component-view.ts';

export function EditDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(trpc.views.component.queryOptions({ id }, { refetchOnMount: 'always' }));
  if (!query.isFetchedAfterMount) return null;
  return (
    <Dialog
      size="wide"
      title={`Edit ${query.data?.name ?? 'component'}`}
      description="A rescan never overwrites what you enter."
      onClose={onClose}
    >
      <Loaded query={query}>{(component) => <EditForm component={component} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

function EditForm({ component, onClose }: { component: ComponentView; onClose: () => void }): ReactNode {
  const [opened] = useState(() => draftOf(component));
  const [revision, setRevision] = useState(component.revision);
  const draft = useDraft(opened);
  const save = useMutation({
    mutationFn: async () =>
      api.register.edit.mutate({ id: component.id, revision, fields: changesIn(draft.values, opened) }),
    onSuccess() {
      notify('Saved');
      onClose();
    },
    // The other edit is now shown beside its field, so saving again is an informed choice.
    onError: async () => setRevision((await api.views.component.query({ id: component.id })).revision),
  });
  const savedSince = Object.entries(draftOf(component)).filter(
    ([name, value]) => name !== 'uses' && value !== opened[name as TextName],
  );
  return (
    <Form onSubmit={save.mutate} status={save} onCancel={onClose}>
      <ComponentFields draft={draft} component={component} savedSince={Object.fromEntries(savedSince)} />
    </Form>
  );
}
