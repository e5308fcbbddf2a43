import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, trpc } from '../api/client.ts';
import { useAppState } from '../api/use-app-state.ts';
import {
  Button,
  CodeBlock,
  Dialog,
  ErrorState,
  Facts,
  Form,
  notify,
  PathField,
  Segmented,
  SelectField,
} from '../ui/index.ts';

const fileActions = {
  open: {
    label: 'Open',
    submit: 'Open register',
    field: 'Register to open',
    run: api.app.openRegister.mutate,
    done: 'Opened',
  },
  create: {
    label: 'New',
    submit: 'Create register',
    field: 'New register file',
    run: api.app.newRegister.mutate,
    done: 'Created',
  },
  backUp: {
    label: 'Back up',
    submit: 'Write the copy',
    field: 'File for the copy',
    run: api.app.backUp.mutate,
    done: 'Backed up to',
  },
};
type FileAction = keyof typeof fileActions;
const actionOptions = Object.entries(fileActions).map(([value, { label }]) => ({ value: value as FileAction, label }));

const schedules = [
  { value: '', label: 'Never' },
  { value: '1', label: 'Every hour' },
  { value: '6', label: 'Every 6 hours' },
  { value: '24', label: 'Every day' },
  { value: '168', label: 'Every week' },
];

export function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const state = useAppState();
  const settings = useQuery(trpc.app.settings.queryOptions()).data;
  const [name, setName] = useState<FileAction>('open');
  const [path, setPath] = useState('');
  const action = fileActions[name];
  const schedule = useMutation(trpc.app.schedule.mutationOptions());
  const demo = useMutation(trpc.app.openDemo.mutationOptions({ onSuccess: onClose }));
  const file = useMutation({
    mutationFn: () => action.run({ path }),
    onSuccess() {
      notify(`${action.done} ${path}`);
      onClose();
    },
  });
  if (!state) return null;
  return (
    <Dialog title="Settings" onClose={onClose}>
      <CodeBlock text={state.register} label="Copy the register's path" />
      <Facts
        items={[
          ['Deciding as', state.actor],
          ['Version', state.version],
        ]}
      />
      <SelectField
        label="Run an audit while the app is open"
        options={schedules}
        value={String(settings?.auditEveryHours ?? '')}
        onChange={(hours) => schedule.mutate({ hours: Number(hours) || null })}
      />
      {!state.isDemo && (
        <div>
          <Button busy={demo.isPending} onClick={() => demo.mutate()}>
            Open the demo
          </Button>
        </div>
      )}
      <ErrorState error={schedule.error ?? demo.error} />
      <div className="border-t pt-4">
        <Form submitLabel={action.submit} status={file} onSubmit={file.mutate}>
          <Segmented label="Register file" options={actionOptions} value={name} onChange={setName} />
          <PathField
            kind={name === 'open' ? 'file' : 'save'}
            label={action.field}
            placeholder="~/estate.sqlite"
            required
            suggestions={name === 'open' ? settings?.recent.filter((each) => each !== state.register) : undefined}
            value={path}
            onChange={setPath}
          />
        </Form>
      </div>
    </Dialog>
  );
}
