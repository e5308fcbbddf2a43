import { useMutation } from '@tanstack/react-query';
import { FlaskConical, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Consent } from '../../../service/verify/run-plan.ts';
import type { PlanPage, ServerPlan } from '../../../service/verify/saved-plans.ts';
import { api, trpc } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import { Button, Empty, ErrorState, JobProgress, notify, Section, TextArea } from '../../ui/index.ts';
import { DryRunDialog } from './DryRunDialog.tsx';

interface PlanEditorProps {
  id: string;
  /** What a plan calls the server. */
  name: string;
  page: PlanPage;
  running: boolean;
  onRun(input: ServerPlan & Consent): void;
}

/** Edits outlive a visit to another tab. They stay in memory, since a secret may have been typed. */
const unsaved = new Map<string, string>();

export function PlanEditor({ id, name, page, running, onRun }: PlanEditorProps): ReactNode {
  const [edited, setEdited] = useState(unsaved.get(id));
  const [isReviewing, setReviewing] = useState(false);
  const draft = useJob(`draft ${id}`, api.verify.draft.mutate);
  const save = useMutation(trpc.verify.save.mutationOptions({ onSuccess: () => notify('Plan saved') }));
  const dryRun = useMutation(trpc.verify.dryRun.mutationOptions());
  const text = edited ?? page.text;

  function edit(next: string): void {
    unsaved.set(id, next);
    setEdited(next);
    save.reset();
    dryRun.reset();
  }

  if (text === null) {
    const actions = (
      <>
        <Button
          variant="primary"
          busy={draft.running}
          onClick={() => draft.start({ server: name }).then((plan) => plan && edit(plan))}
        >
          Draft from its tools
        </Button>
        <Button onClick={() => edit(`server: ${JSON.stringify(name)}\n`)}>Write or paste one</Button>
      </>
    );
    return (
      <Section>
        <Empty title="No test plan yet" icon={FlaskConical} action={actions}>
          A plan names the tools that may be run, to test what a probe cannot see: handles, retries, approvals, tasks,
          caches, tokens and traces. Drafting one runs no tool.
        </Empty>
        <JobProgress job={draft} />
      </Section>
    );
  }

  const plan = { server: id, text };
  const review = (): void => dryRun.mutate(plan, { onSuccess: () => setReviewing(true) });
  const run = (): void =>
    dryRun.mutate(plan, {
      onSuccess: ({ needsConfirmation }) => (needsConfirmation ? setReviewing(true) : onRun(plan)),
    });
  const actions = (
    <>
      <Button disabled={text === page.text} busy={save.isPending} onClick={() => save.mutate(plan)}>
        Save
      </Button>
      <Button disabled={running} onClick={review}>
        Dry run
      </Button>
      <Button variant="primary" icon={Play} busy={running || dryRun.isPending} onClick={run}>
        Run plan
      </Button>
    </>
  );
  return (
    <Section title="Test plan" description="It runs real tools, and only those that it names." actions={actions}>
      <ErrorState error={dryRun.error ?? save.error} />
      <TextArea
        label="Plan (YAML)"
        hint={
          text === page.text ? `Saved in ${page.file}` : 'Not saved. Name tokens as ${env:NAME} or ${keychain:NAME}.'
        }
        mono
        wrap="off"
        rows={page.last ? 9 : 20}
        value={text}
        onChange={edit}
      />
      {isReviewing && dryRun.data && (
        <DryRunDialog
          dryRun={dryRun.data}
          onClose={() => setReviewing(false)}
          onRun={(consent) => {
            setReviewing(false);
            onRun({ ...plan, ...consent });
          }}
        />
      )}
    </Section>
  );
}
