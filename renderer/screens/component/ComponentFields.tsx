import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { type ComponentKind, componentKinds, transports } from '../../../model/vocabulary.ts';
import { trpc } from '../../api/client.ts';
import { Button, Disclosure, type Draft, PathField, SelectField, TextArea, TextField } from '../../ui/index.ts';
import { kindLabels } from '../register/cells.tsx';
import { ComponentPicker } from './ComponentPicker.tsx';
import type { ComponentDraft, TextName } from './component-draft.ts';
import { type ComponentView, isServing } from './component-view.ts';

interface FieldsProps {
  draft: Draft<ComponentDraft>;
  /** The component as it is stored now, where one is being edited. */
  component?: ComponentView;
  /** What someone else has saved since the form was opened. */
  savedSince?: Partial<Record<TextName, string>>;
}

const grid = 'grid grid-cols-2 gap-x-4 gap-y-3';
const kinds = componentKinds.map((value) => ({ value, label: kindLabels[value] }));
const notEntered = { value: '', label: 'Not entered' };

export function ComponentFields({ draft, component, savedSince = {} }: FieldsProps): ReactNode {
  const known = useQuery(trpc.views.valuesInUse.queryOptions()).data;
  const kind = draft.values.kind as ComponentKind;
  const field = (
    name: TextName,
    label: string,
    hint?: string,
  ): Pick<ComponentProps<typeof TextField>, 'label' | 'hint' | 'value' | 'onChange'> => ({
    ...draft.field(name),
    label,
    hint:
      name in savedSince ? (
        <span className="font-medium text-warn">Someone else has saved: {savedSince[name] || 'nothing'}</span>
      ) : (
        hint
      ),
  });
  const masked = component?.declared.endpoint?.masked
    ? 'The saved address holds a secret. To change it, type it again in full.'
    : undefined;
  return (
    <>
      <div className={grid}>
        <TextField {...field('name', 'Name')} required />
        <SelectField {...field('kind', 'Kind')} options={kinds} />
        <TextField
          {...field('owner', 'Owner')}
          suggestions={[...new Set([...(component?.suggestedOwners ?? []), ...(known?.owner ?? [])])]}
        />
        <TextField
          {...field('environment', 'Environment')}
          suggestions={known?.environment}
          placeholder={component?.environment ?? undefined}
        />
        <TextField {...field('classification', 'Data classification')} suggestions={known?.classification} />
        <PathField {...field('repository', 'Repository')} kind="folder" placeholder="A folder or a git URL" />
        {(isServing({ kind }) || draft.values.url || draft.values.command) && (
          <>
            <TextField
              {...field('url', 'URL', masked ?? 'What you type here is approved for probing.')}
              mono
              placeholder={component?.url ?? 'https://example.com/mcp'}
            />
            <TextField
              {...field('command', 'Command', 'For a stdio server, in place of a URL. An audit runs it.')}
              mono
            />
          </>
        )}
        {(draft.values.url || draft.values.headers) && (
          <TextArea
            {...field(
              'headers',
              'Headers',
              'One to a line. Name a variable for a secret: Authorization: Bearer ${TOKEN}',
            )}
            mono
            rows={2}
            className="col-span-2"
          />
        )}
        {(draft.values.command || draft.values.cwd || draft.values.env) && (
          <>
            <PathField {...field('cwd', 'Working folder')} kind="folder" />
            <TextArea {...field('env', 'Environment variables', 'One NAME=value to a line.')} mono rows={2} />
          </>
        )}
      </div>
      {kind !== 'server' && <Uses {...draft.field('uses')} self={component?.id} />}
      <TextArea {...field('notes', 'Notes')} rows={2} />
      <Disclosure summary="What no scan or probe can find">
        <p className="text-xs text-muted">
          These count as declared. Where evidence differs, both are shown. Separate the items of a list with commas.
        </p>
        <div className={grid}>
          <SelectField {...field('era', 'Era')} options={[notEntered, 'legacy', 'dual', 'modern']} />
          <TextField {...field('versions', 'Protocol versions')} placeholder="2025-11-25, 2026-07-28" />
          <TextField {...field('sdk', 'SDK')} />
          <TextField {...field('sdkVersion', 'SDK version')} />
          <SelectField {...field('transport', 'Transport')} options={[notEntered, ...transports]} />
          <TextField {...field('hostApplication', 'Host application')} />
          <TextField {...field('authentication', 'Authentication method')} />
          <TextField {...field('authorizationServer', 'Authorization server')} />
          <TextField {...field('capabilities', 'Capabilities')} />
          <TextField {...field('extensions', 'Extensions')} />
          <TextField {...field('tools', 'Tools')} />
          <TextField {...field('downstream', 'Downstream tools and systems')} />
          {kind !== 'server' && <TextField {...field('callerNames', 'Names in traffic')} />}
        </div>
      </Disclosure>
    </>
  );
}

interface UsesProps {
  value: ComponentDraft['uses'];
  onChange: (uses: ComponentDraft['uses']) => void;
  self?: string;
}

function Uses({ value, onChange, self = '' }: UsesProps): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <ComponentPicker
        label="Servers it uses"
        among="server"
        without={[self, ...value.map(({ alias }) => alias)]}
        onPick={({ id, name }) => onChange([...value, { alias: id, name }])}
      />
      <div className="flex flex-wrap gap-1.5">
        {value.map((use) => (
          <Button
            key={use.alias}
            small
            icon={X}
            aria-label={`Remove ${use.name}`}
            onClick={() => onChange(value.filter((each) => each !== use))}
          >
            {use.name}
          </Button>
        ))}
      </div>
    </div>
  );
}
