import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProbeReport } from '../../../model/probe.ts';
import { mayRunTool } from '../../../model/probe-steps.ts';
import { commandOf } from '../../../model/probe-text.ts';
import { metaPrefix } from '../../../model/reply.ts';
import { api } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import { Button, Dialog, FormDialog, JobProgress, SelectField, TextArea } from '../../ui/index.ts';
import { WireLog } from './WireLog.tsx';

type MessageEra = 'modern' | 'legacy';

const examples: Record<string, object> = {
  'tools/list': {},
  'prompts/list': {},
  'resources/list': {},
  'resources/read': { uri: '' },
  'prompts/get': { name: '' },
  'tools/call': { name: '', arguments: {} },
  'server/discover': {},
};

function example(method: string, era: MessageEra): string {
  const _meta = { [`${metaPrefix}protocolVersion`]: '2026-07-28', [`${metaPrefix}clientCapabilities`]: {} };
  return JSON.stringify(
    { jsonrpc: '2.0', id: 'by-hand', method, params: { ...examples[method], ...(era === 'modern' && { _meta }) } },
    null,
    2,
  );
}

export function Composer({
  run,
  report,
  onClose,
}: {
  run: string;
  report: ProbeReport;
  onClose: () => void;
}): ReactNode {
  const [start, setStart] = useState({
    method: 'tools/list',
    era: (report.era === 'legacy' ? 'legacy' : 'modern') as MessageEra,
  });
  const [message, setMessage] = useState(example(start.method, start.era));
  const [headers, setHeaders] = useState('');
  const [asking, setAsking] = useState(false);
  const job = useJob(`compose ${run}`, api.probe.send.mutate);
  const restart = (next: typeof start): void => {
    setStart(next);
    setMessage(example(next.method, next.era));
  };
  const send = (confirmed: boolean): void => {
    setAsking(false);
    void job.start({ run, era: start.era, message, headers, confirmed });
  };
  return (
    <Dialog title="Send a request" description={report.target} size="wide" onClose={onClose}>
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label="Era"
          value={start.era}
          onChange={(era) => restart({ ...start, era })}
          options={[
            { value: 'modern', label: 'Modern: on its own' },
            { value: 'legacy', label: 'Legacy: after initialize' },
          ]}
        />
        <SelectField
          label="Start from"
          value={start.method}
          onChange={(method) => restart({ ...start, method })}
          options={Object.keys(examples)}
        />
      </div>
      <TextArea label="Message" mono rows={13} value={message} onChange={setMessage} />
      {report.transport !== 'stdio' && (
        <TextArea
          label="More headers"
          hint="The Mcp-* headers are filled in from the message. One given here takes their place."
          mono
          rows={1}
          value={headers}
          onChange={setHeaders}
        />
      )}
      <div>
        <Button
          variant="primary"
          icon={Send}
          busy={job.running}
          onClick={() => (mayRunTool(message + headers) ? setAsking(true) : send(false))}
        >
          Send
        </Button>
      </div>
      <JobProgress job={job} />
      {job.result && (
        <div className="rounded-md border">
          <WireLog key={job.id} exchanges={job.result} command={commandOf(report)} open="message" />
        </div>
      )}
      {asking && (
        <FormDialog
          title="Run a tool?"
          submitLabel="Run the tool"
          danger
          onSubmit={() => send(true)}
          onClose={() => setAsking(false)}
        >
          <p className="wrap-anywhere">
            This message runs a tool on {report.target}. It may change or delete real data.
          </p>
        </FormDialog>
      )}
    </Dialog>
  );
}
