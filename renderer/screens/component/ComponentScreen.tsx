import { useMutation, useQuery } from '@tanstack/react-query';
import { Archive, ArchiveRestore, Pencil } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import {
  Badge,
  Button,
  ButtonLink,
  Callout,
  componentPath,
  EraBadge,
  ErrorState,
  FormDialog,
  Loaded,
  Page,
  Tabs,
  Term,
  useFilters,
} from '../../ui/index.ts';
import { History } from '../history/History.tsx';
import { kindLabels, StateBadge } from '../register/cells.tsx';
import { IntegrationsTable } from '../register/IntegrationsTable.tsx';
import { type ComponentView, isServing } from './component-view.ts';
import { EditDialog } from './EditDialog.tsx';
import { Findings } from './Findings.tsx';
import { Identity } from './Identity.tsx';
import { Summary } from './Summary.tsx';

const Migration = lazy(async () => ({
  default: (await import('../rollout/ComponentMigrationPanel.tsx')).ComponentMigrationPanel,
}));
const Verify = lazy(async () => ({ default: (await import('../verify/VerifyPanel.tsx')).VerifyPanel }));
const ClientTest = lazy(async () => ({ default: (await import('../clients/ClientTestPanel.tsx')).ClientTestPanel }));
const Traffic = lazy(async () => ({ default: (await import('../traffic/TrafficPanel.tsx')).TrafficPanel }));

const back = { to: '/register', label: 'Register' };

export function ComponentScreen(): ReactNode {
  const [{ id }] = useFilters('id');
  const query = useQuery(trpc.views.component.queryOptions({ id }));
  if (query.data) return <ComponentPage key={query.data.id} component={query.data} />;
  return (
    <Page title="Component" back={back}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}

function ComponentPage({ component }: { component: ComponentView }): ReactNode {
  const { id, name, kind, era, state, environment, row, revision } = component;
  const [dialog, setDialog] = useState<'edit' | 'retire' | null>(null);
  const close = (): void => setDialog(null);
  const edit = useMutation(trpc.register.edit.mutationOptions({ onSuccess: close }));
  const setRetired = (retired: true | null): void => edit.mutate({ id, revision, fields: { retired } });
  return (
    <Page
      title={name}
      back={back}
      description={row.address}
      badges={
        <>
          <EraBadge era={era} />
          <Badge>{kindLabels[kind]}</Badge>
          {environment && <Badge>{environment}</Badge>}
          <StateBadge state={state} />
        </>
      }
      actions={
        <>
          {state === 'retired' ? (
            <Button icon={ArchiveRestore} busy={edit.isPending} onClick={() => setRetired(null)}>
              Put back in use
            </Button>
          ) : (
            <Button variant="ghost" icon={Archive} onClick={() => setDialog('retire')}>
              Retire
            </Button>
          )}
          <Button icon={Pencil} onClick={() => setDialog('edit')}>
            Edit
          </Button>
        </>
      }
    >
      {!dialog && <ErrorState error={edit.error} />}
      {state === 'gone' && (
        <Callout>
          Nothing shows this component any more. It is kept with its history, and left out of every verdict.
        </Callout>
      )}
      {state === 'unreviewed' && (
        <Callout
          tone="warn"
          action={
            <ButtonLink small to={componentPath(id, 'identity')}>
              Merge
            </ButtonLink>
          }
        >
          This caller was seen only in traffic, and its name is <Term name="self-declared" />. Merge it into the client
          that it really is, or edit it and give it an owner.
        </Callout>
      )}
      <Tabs
        label={name}
        tabs={[
          { id: 'summary', label: 'Summary', content: <Summary component={component} /> },
          { id: 'evidence', label: 'SDKs and features', content: <Findings component={component} /> },
          {
            id: 'connections',
            label: kind === 'server' ? 'Used by' : kind === 'gateway' ? 'Integrations' : 'Uses',
            count: row.integrations,
            content: (
              <IntegrationsTable
                component={id}
                known={{
                  [isServing(component) ? 'server' : 'client']: [component.name, component.environment]
                    .filter(Boolean)
                    .join('@'),
                }}
              />
            ),
          },
          { id: 'migration', label: 'Migration', content: <Migration id={id} /> },
          isServing(component) && { id: 'verify', label: 'Verify', content: <Verify id={id} /> },
          kind !== 'server' && { id: 'client-test', label: 'Client test', content: <ClientTest id={id} /> },
          { id: 'traffic', label: 'Traffic', content: <Traffic id={id} /> },
          { id: 'identity', label: 'Identity', content: <Identity component={component} /> },
          { id: 'history', label: 'History', content: <History component={id} /> },
        ]}
      />
      {dialog === 'edit' && <EditDialog id={id} onClose={close} />}
      {dialog === 'retire' && (
        <FormDialog
          title={`Retire ${name}?`}
          submitLabel="Retire"
          danger
          status={edit}
          onSubmit={() => setRetired(true)}
          onClose={close}
        >
          <p>
            It stays on record with its history, and is left out of audits and verdicts. You can put it back in use.
          </p>
        </FormDialog>
      )}
    </Page>
  );
}
