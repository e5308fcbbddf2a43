import { useMutation } from '@tanstack/react-query';
import { RotateCw, Save, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { tally } from '../../../model/findings.ts';
import type { ProbeReport } from '../../../model/probe.ts';
import { commandOf, probeFacts, probeMarkdown } from '../../../model/probe-text.ts';
import { counted } from '../../../model/wording.ts';
import type { ShownRun } from '../../../service/probe/by-hand.ts';
import { trpc } from '../../api/client.ts';
import {
  Button,
  ButtonLink,
  CopyButton,
  componentPath,
  EraBadge,
  Facts,
  FormDialog,
  notify,
  Section,
  TextField,
  useDraft,
} from '../../ui/index.ts';
import { CheckList } from './CheckList.tsx';
import { Comparison } from './Comparison.tsx';
import { Composer } from './Composer.tsx';
import { Offerings } from './Offerings.tsx';
import { useFindings } from './use-findings.ts';
import { WireLog } from './WireLog.tsx';

export function EraSummary({ report, children }: { report: ProbeReport; children?: ReactNode }): ReactNode {
  const facts = probeFacts(report).filter(([label]) => label !== 'Capabilities' && label !== 'Extensions');
  return (
    <Section title={report.target}>
      <p className="flex items-start gap-2 wrap-anywhere">
        <EraBadge era={report.era} />
        {report.reason}
      </p>
      {facts.length > 0 && <Facts items={facts} />}
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </Section>
  );
}

function SaveButton({ run }: { run: ShownRun }): ReactNode {
  const [open, setOpen] = useState(false);
  const draft = useDraft({ name: '', environment: '', owner: '' });
  const save = useMutation(trpc.probe.save.mutationOptions({ onSuccess: () => notify('Saved to the register') }));
  if (save.data)
    return (
      <ButtonLink small to={componentPath(save.data.id)}>
        Open in the register
      </ButtonLink>
    );
  return (
    <>
      <Button small icon={Save} onClick={() => setOpen(true)}>
        Save to the register
      </Button>
      {open && (
        <FormDialog
          title="Save to the register"
          description="Audits will probe it from now on."
          status={save}
          onSubmit={() => save.mutate({ run: run.id, ...draft.values })}
          onClose={() => setOpen(false)}
        >
          <TextField label="Name" placeholder={run.report.identity?.name} {...draft.field('name')} />
          <TextField
            label="Environment"
            suggestions={['production', 'staging', 'development']}
            {...draft.field('environment')}
          />
          <TextField label="Owner" {...draft.field('owner')} />
        </FormDialog>
      )}
    </>
  );
}

/** The era, then findings by severity, then what it offers, then the wire. */
export function ProbeResult({
  run,
  onRerun,
  signIn,
}: {
  run: ShownRun;
  onRerun: () => void;
  signIn: ReactNode;
}): ReactNode {
  const { report, exchanges, previous } = run;
  const [composing, setComposing] = useState(false);
  const sources = { exchanges, sdk: report.sdk, command: commandOf(report) };
  const findings = useFindings(report.checks, sources);
  return (
    <>
      <EraSummary report={report}>
        {signIn}
        <Button small icon={RotateCw} onClick={onRerun}>
          Run again
        </Button>
        <SaveButton run={run} />
        <Button small icon={Send} onClick={() => setComposing(true)}>
          Send a request
        </Button>
        <CopyButton text={probeMarkdown(report, findings).join('\n')}>Copy as Markdown</CopyButton>
      </EraSummary>
      {previous && <Comparison before={previous} after={report} />}
      <Section title="Findings" description={tally(report.checks)} flush>
        <CheckList checks={report.checks} {...sources} />
      </Section>
      <Offerings {...run} />
      <Section
        title="Wire log"
        description={`${counted(exchanges.length, 'exchange')}, with credentials removed`}
        flush
      >
        <WireLog exchanges={exchanges} command={sources.command} />
      </Section>
      {composing && <Composer run={run.id} report={report} onClose={() => setComposing(false)} />}
    </>
  );
}
