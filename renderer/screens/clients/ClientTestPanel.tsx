import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ClientPage } from '../../../service/clients/client-page.ts';
import type { LiveTest } from '../../../service/clients/live-test.ts';
import type { ClientTestResult } from '../../../service/clients/test-client.ts';
import { api, trpc } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import { Button, Callout, Empty, EvidenceLink, JobProgress, Loaded, Section, Segmented, When } from '../../ui/index.ts';
import { ClientResults, LastWords } from './ClientResults.tsx';
import { CommandForm } from './CommandForm.tsx';
import { LiveSteps } from './LiveSteps.tsx';

const ways = {
  command: {
    label: 'By command',
    description: 'Runs the client against staged servers on this machine, whose tools have no effect.',
  },
  live: {
    label: 'Desktop host',
    description: 'Gives you an entry to paste into the host, and takes you through the staged servers.',
  },
  pairing: {
    label: 'Against a real server',
    description: 'Passes the client through to one server, and records the pairing as tested.',
  },
};
type Way = keyof typeof ways;
const wayOptions = (Object.keys(ways) as Way[]).map((value) => ({ value, label: ways[value].label }));

const outcomeLooks = {
  works: { tone: 'good', title: 'Works' },
  breaks: { tone: 'bad', title: 'Breaks' },
  unknown: { tone: 'warn', title: 'Not judged' },
} as const;

export function ClientTestPanel({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.clients.page.queryOptions({ client: id }));
  return <Loaded query={query}>{(page) => <Panel key={id} id={id} page={page as ClientPage} />}</Loaded>;
}

function Panel({ id, page: { isHost, last } }: { id: string; page: ClientPage }): ReactNode {
  const [way, setWay] = useState<Way>(isHost ? 'live' : 'command');
  const test = useJob(`client-test ${id}`, api.clients.test.mutate);
  const pairing = useJob(`pairing-test ${id}`, api.clients.testPairing.mutate);
  const live = useJob(`live-test ${id}`, api.clients.startLive.mutate);
  const steps = live.running ? (live.interim as LiveTest | null) : null;
  if (steps) {
    return (
      <div className="flex flex-col gap-4">
        <LiveSteps job={live.id} live={steps} onCancel={live.cancel} />
        {steps.exchanges.length > 0 && (
          <ClientResults title="Results so far" report={steps.findings} exchanges={steps.exchanges} />
        )}
      </div>
    );
  }
  const tested = (way === 'pairing' ? null : { command: test, live }[way].result) as ClientTestResult | null;
  const paired = way === 'pairing' ? pairing.result : null;
  return (
    <div className="flex flex-col gap-4">
      <Section
        title="Test this client"
        description={ways[way].description}
        actions={<Segmented label="How to test" value={way} options={wayOptions} onChange={setWay} />}
      >
        {way === 'live' ? (
          <div className="flex gap-2">
            <Button
              variant="primary"
              disabled={live.running}
              onClick={() => live.start({ client: id, transport: 'http' })}
            >
              Start with a URL
            </Button>
            <Button disabled={live.running} onClick={() => live.start({ client: id, transport: 'stdio' })}>
              Start with a stdio entry
            </Button>
          </div>
        ) : (
          <CommandForm
            isPairing={way === 'pairing'}
            running={test.running || pairing.running}
            onRun={(choices) => (way === 'pairing' ? pairing : test).start({ ...choices, client: id })}
          />
        )}
      </Section>
      <JobProgress job={{ command: test, live, pairing }[way]} />
      {tested && !tested.filing.stored && (
        <Callout {...outcomeLooks.unknown}>
          {tested.findings.reason} {tested.filing.why}
          <LastWords lines={tested.lastWords} />
        </Callout>
      )}
      {paired && (
        <Callout {...outcomeLooks[paired.outcome]}>
          {paired.reason}{' '}
          {paired.filing.stored ? `The matrix now shows it as tested with ${paired.server}.` : paired.filing.why}
          <LastWords lines={paired.lastWords} />
        </Callout>
      )}
      {last ? (
        <ClientResults
          title="Last test"
          description={<When at={last.at} time />}
          actions={<EvidenceLink observation={last.observation}>View the wire log</EvidenceLink>}
          report={last.report}
          exchanges={last.exchanges}
        />
      ) : (
        <Section>
          <Empty title="Not tested yet">
            A test on staged servers shows which eras this client speaks, and what it gets wrong.
          </Empty>
        </Section>
      )}
    </div>
  );
}
