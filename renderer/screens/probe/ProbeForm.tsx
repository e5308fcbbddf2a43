import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NetworkAccess } from '../../../model/access.ts';
import type { api } from '../../api/client.ts';
import { Button, Checkbox, Disclosure, type Draft, PathField, Section, TextArea, TextField } from '../../ui/index.ts';

export const emptyDraft = {
  target: '',
  headers: '',
  quick: false,
  readResource: false,
  expectsOAuth: false,
  seconds: '',
  ca: '',
  cert: '',
  key: '',
  allowHosts: '',
};
export type ProbeDraft = typeof emptyDraft;

export function networkOf({ ca, cert, key, allowHosts }: ProbeDraft): NetworkAccess {
  return { ca, cert, key, allowHosts: allowHosts.split(/[\s,]+/).filter(Boolean) };
}

export function inputOf(draft: ProbeDraft): Parameters<typeof api.probe.start.mutate>[0] {
  const { target, headers, quick, readResource, expectsOAuth, seconds } = draft;
  return {
    target,
    headers,
    quick,
    readResource,
    expectsOAuth,
    timeout: Number(seconds) * 1000 || undefined,
    network: networkOf(draft),
  };
}

export function ProbeForm({
  draft,
  busy,
  onProbe,
}: {
  draft: Draft<ProbeDraft>;
  busy: boolean;
  onProbe: () => void;
}): ReactNode {
  const { target } = draft.values;
  const submit = (event: { preventDefault(): void }): void => {
    event.preventDefault();
    if (!busy && target.trim()) onProbe();
  };
  const option = (name: 'quick' | 'readResource' | 'expectsOAuth', label: string, hint: string): ReactNode => (
    <Checkbox label={label} hint={hint} checked={draft.values[name]} onChange={draft.field(name).onChange} />
  );
  return (
    <Section>
      <form className="flex flex-col gap-3" onSubmit={submit}>
        <div className="flex items-start gap-2">
          <TextArea
            label="URL, command or config entry"
            hint="A command is started on this machine, as you."
            placeholder="https://quotes.example.com/mcp"
            className="grow"
            mono
            rows={Math.min(target.split('\n').length, 12)}
            onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !/^\s*[{"]/.test(target) && submit(event)}
            {...draft.field('target')}
          />
          <Button type="submit" variant="primary" icon={Radar} busy={busy} disabled={!target.trim()} className="mt-5">
            Probe
          </Button>
        </div>
        <Disclosure summary="Headers, certificates and options">
          <div className="grid gap-x-6 gap-y-3 lg:grid-cols-3">
            <div className="flex flex-col gap-3">
              <TextArea
                label="Headers"
                hint="One a line. A value may hold ${env:NAME} or ${keychain:NAME}."
                placeholder="Authorization: Bearer ${env:TOKEN}"
                mono
                {...draft.field('headers')}
              />
              <TextField
                label="Private hosts that it may point to"
                hint="For OAuth metadata: host names, *.domain or CIDR ranges."
                mono
                {...draft.field('allowHosts')}
              />
            </div>
            <div className="flex flex-col gap-3">
              <PathField kind="file" label="Extra certificate authorities (PEM)" {...draft.field('ca')} />
              <PathField kind="file" label="Client certificate (PEM)" {...draft.field('cert')} />
              <PathField kind="file" label="Its key, if in another file" {...draft.field('key')} />
            </div>
            <div className="flex flex-col gap-3">
              {option('quick', 'Find only the era', 'Cannot see replicas that disagree, and opens no gate.')}
              {option(
                'readResource',
                'Read the first listed resource',
                'To check its cache hints. The contents are not kept.',
              )}
              {option('expectsOAuth', 'The server uses OAuth', 'Missing metadata is then a failure.')}
              <TextField
                label="Seconds to wait for a reply"
                type="number"
                min={1}
                max={3600}
                placeholder="10"
                className="max-w-48"
                {...draft.field('seconds')}
              />
            </div>
          </div>
        </Disclosure>
      </form>
    </Section>
  );
}
