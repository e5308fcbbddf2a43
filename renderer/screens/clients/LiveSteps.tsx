import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { LiveEndpoint } from '../../../model/endpoint.ts';
import { counted } from '../../../model/wording.ts';
import type { LiveTest } from '../../../service/clients/live-test.ts';
import { trpc } from '../../api/client.ts';
import { Button, CodeBlock, ErrorState, Section } from '../../ui/index.ts';

function entryText(address: LiveEndpoint): string {
  if ('url' in address) return address.url;
  const [command, ...args] = address.command;
  return JSON.stringify({ mcpServers: { 'mcp-estate-test': { command, args, env: address.env } } }, null, 2);
}

export function LiveSteps({ job, live, onCancel }: { job: string; live: LiveTest; onCancel: () => void }): ReactNode {
  const move = useMutation(trpc.clients.moveLive.mutationOptions());
  const { step, address, canGoOn, findings } = live;
  const hasEra = findings.era !== 'unknown';
  return (
    <Section title={`Step ${step.number}: ${step.title}`} description={step.instruction}>
      <div className="flex flex-col gap-3">
        <CodeBlock text={entryText(address)} label={'url' in address ? 'Copy the URL' : 'Copy the entry'} />
        <p role="status" className="text-muted">
          {step.requests > 0 ? `${counted(step.requests, 'request')} in this step.` : 'Waiting for the host.'}{' '}
          {hasEra
            ? `The era is settled${step.left > 0 ? `, and ${counted(step.left, 'more case is', 'more cases are')} optional` : ''}.`
            : 'The first two steps settle the era.'}
        </p>
        <ErrorState error={move.error} />
        <div className="flex gap-2">
          <Button
            variant="primary"
            disabled={!canGoOn || step.left === 0}
            onClick={() => move.mutate({ id: job, move: 'next' })}
          >
            Next case
          </Button>
          <Button disabled={!hasEra} onClick={() => move.mutate({ id: job, move: 'finish' })}>
            Finish and save
          </Button>
          <Button onClick={onCancel}>Cancel</Button>
        </div>
      </div>
    </Section>
  );
}
