import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { logFieldNames } from '../../../model/recording.ts';
import { counted } from '../../../model/wording.ts';
import { api, trpc } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import {
  Button,
  Callout,
  CodeBlock,
  Disclosure,
  Form,
  JobProgress,
  PathField,
  Section,
  TextArea,
  TextField,
  useDraft,
} from '../../ui/index.ts';
import { TraceLookup } from './TraceLookup.tsx';

export function TrafficSources(): ReactNode {
  return (
    <>
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <LogImport />
        <Taps />
      </div>
      <TraceLookup />
    </>
  );
}

function fieldsIn(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return Object.fromEntries(lines.map((line) => line.split('=')).map(([ours, theirs = '']) => [ours, theirs]));
}

function LogImport(): ReactNode {
  const draft = useDraft({ file: '', server: '', fields: '' });
  const job = useJob('import-log', api.traffic.importLog.mutate);
  const submit = (): void => void job.start({ ...draft.values, fields: fieldsIn(draft.values.fields) });
  return (
    <Section
      title="Import a log"
      description="A HAR, OpenTelemetry spans as OTLP JSON, or an access log as JSON lines. Gzip is fine."
    >
      <Form onSubmit={submit} submitLabel="Import" status={{ isPending: job.running, error: null }}>
        <PathField kind="file" label="Log file" required {...draft.field('file')} />
        <TextField
          label="Server in this log"
          hint="Optional. Name it where the log has no host, or has a gateway's."
          {...draft.field('server')}
        />
        <Disclosure summary="Map other field names">
          <TextArea
            mono
            label="Field names"
            placeholder="revision=headers.x-mcp-version"
            hint={`One ours=theirs a line. Ours: ${logFieldNames.join(', ')}.`}
            {...draft.field('fields')}
          />
        </Disclosure>
        <JobProgress job={job} />
        {job.result && (
          <Callout tone={job.result.unknownEra > 0 || job.result.isInDoubt ? 'warn' : 'good'}>
            {job.result.summary.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </Callout>
        )}
      </Form>
    </Section>
  );
}

function Taps(): ReactNode {
  const draft = useDraft({ url: '', port: '', server: '' });
  const { data: taps = [] } = useQuery(trpc.traffic.taps.queryOptions(undefined, { refetchInterval: 2_000 }));
  const start = useMutation(trpc.traffic.startTap.mutationOptions());
  const stop = useMutation(trpc.jobs.cancel.mutationOptions());
  const submit = (): void => start.mutate({ ...draft.values, port: Number(draft.values.port) });
  return (
    <Section
      title="Tap a server"
      description="Forwards calls unchanged and keeps their metadata, until you stop it or close the app."
    >
      <div className="flex flex-col gap-3">
        <Form onSubmit={submit} submitLabel="Start tap" status={start}>
          <TextField mono required type="url" label="Server URL" {...draft.field('url')} />
          <div className="grid grid-cols-2 gap-3">
            <TextField type="number" min={0} max={65_535} label="Port" hint="Optional." {...draft.field('port')} />
            <TextField label="File under server" hint="Optional." {...draft.field('server')} />
          </div>
        </Form>
        {taps.map(({ id, target, url, calls, gaps }) => (
          <div key={id} className="flex flex-col gap-2 border-t pt-3">
            <div className="flex items-center justify-between gap-3">
              <span className="min-w-0 break-words">
                {counted(calls, 'call')} to {target}. Point clients at:
              </span>
              <Button small onClick={() => stop.mutate({ id })}>
                Stop
              </Button>
            </div>
            <CodeBlock text={url} />
            {gaps.map((gap) => (
              <Callout key={gap} tone="warn">
                {gap}
              </Callout>
            ))}
          </div>
        ))}
        <Disclosure summary="Tap a stdio server">
          <p className="mb-2">In the host's config, put this before the server's command:</p>
          <CodeBlock text="mcp-estate tap --server NAME --" />
        </Disclosure>
      </div>
    </Section>
  );
}
