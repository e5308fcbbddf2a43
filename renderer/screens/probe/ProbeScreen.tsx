import { KeyRound, LogIn, Radar } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import { Button, Empty, JobProgress, notify, Page, Section, useDraft, useFilters } from '../../ui/index.ts';
import { CredentialsDialog, SignInDialog } from './AccessDialogs.tsx';
import { emptyDraft, inputOf, networkOf, type ProbeDraft, ProbeForm } from './ProbeForm.tsx';
import { EraSummary, ProbeResult } from './ProbeResult.tsx';

/** What the shown result was run with. It may hold a token, so it stays in memory and out of the URL. */
let lastRun: ProbeDraft = emptyDraft;

/** These were given for one origin, and must not follow the next address that is pasted. */
const credentialFields = ['headers', 'cert', 'key'] as const;

function originOf({ target }: ProbeDraft): string {
  return /https?:\/\/[^/\s"?#]+/i.exec(target)?.[0] ?? '';
}

export function ProbeScreen(): ReactNode {
  const [{ target }] = useFilters('target');
  return <Probing key={target} linked={target} />;
}

/** A link fills the form in, and never starts the probe. */
function Probing({ linked }: { linked: string }): ReactNode {
  const [first] = useState(linked ? { ...emptyDraft, target: linked } : lastRun);
  const draft = useDraft(first);
  const job = useJob(`probe ${linked}`, api.probe.start.mutate);
  const [ranWith, setRanWith] = useState(first);
  const [dialog, setDialog] = useState<'sign-in' | 'credentials' | null>(null);
  const probe = (values: ProbeDraft): void => {
    if (!linked) lastRun = values;
    setRanWith(values);
    setDialog(null);
    void job.start(inputOf(values));
  };
  const probeTyped = (): void => {
    const stale =
      originOf(draft.values) === originOf(ranWith)
        ? []
        : credentialFields.filter((name) => draft.values[name] && draft.values[name] === ranWith[name]);
    for (const name of stale) draft.field(name).onChange('');
    if (stale.length > 0) notify('The credentials of the last endpoint were cleared');
    probe({ ...draft.values, ...Object.fromEntries(stale.map((name) => [name, ''])) });
  };
  const run = job.state === 'done' ? job.result : null;
  const signIn = run?.report.authentication === 'oauth' && (
    <Button small icon={LogIn} onClick={() => setDialog('sign-in')}>
      Sign in
    </Button>
  );
  return (
    <Page
      title="Probe"
      description="Find what an endpoint speaks, what is wrong with it and how to fix it. A probe runs no tool, and stores nothing until you save it."
      actions={
        <Button icon={KeyRound} onClick={() => setDialog('credentials')}>
          Credentials
        </Button>
      }
    >
      <ProbeForm draft={draft} busy={job.running} onProbe={probeTyped} />
      <JobProgress job={job} />
      {job.running && job.interim && <EraSummary report={job.interim} />}
      {run && <ProbeResult key={run.id} run={run} onRerun={() => probe(ranWith)} signIn={signIn} />}
      {job.state === 'idle' && (
        <Section>
          <Empty title="Nothing probed yet" icon={Radar}>
            Paste a URL, a command such as node server.js, or one entry from a host's JSON config.
          </Empty>
        </Section>
      )}
      {dialog === 'credentials' && <CredentialsDialog onClose={() => setDialog(null)} />}
      {dialog === 'sign-in' && run && (
        <SignInDialog
          url={run.report.target}
          network={networkOf(ranWith)}
          onDone={() => probe(ranWith)}
          onClose={() => setDialog(null)}
        />
      )}
    </Page>
  );
}
