import type { ReactNode } from 'react';
import { tally } from '../../../model/findings.ts';
import type { ClientTestReport, CredentialStep } from '../../../model/trial.ts';
import type { Exchange } from '../../../model/wire.ts';
import { Chips, EraBadge, Facts, Section } from '../../ui/index.ts';
import { CheckList } from '../probe/CheckList.tsx';
import { ExchangeView } from '../probe/ExchangeView.tsx';
import { Expandable } from '../probe/Expandable.tsx';

interface ClientResultsProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  report: Omit<ClientTestReport, 'client'>;
  exchanges: Exchange[];
}

export function ClientResults({ report, exchanges, ...heading }: ClientResultsProps): ReactNode {
  const { era, reason, versions, identity, transport, checks, credentialTrace = [] } = report;
  return (
    <>
      <Section {...heading}>
        <Facts
          items={[
            ['Era', <EraBadge key="era" era={era} />],
            ['Reason', reason],
            ['Protocol versions', <Chips key="versions" items={versions} />],
            ['Calls itself', identity && `${identity.name} ${identity.version}`],
            ['Tested over', transport === 'stdio' ? 'stdio' : 'HTTP'],
          ]}
        />
      </Section>
      <Section title="Checks" description={tally(checks)} flush>
        <CheckList checks={checks} exchanges={exchanges} />
      </Section>
      {credentialTrace.length > 0 && <CredentialTrace steps={credentialTrace} exchanges={exchanges} />}
    </>
  );
}

function CredentialTrace({ steps, exchanges }: { steps: CredentialStep[]; exchanges: Exchange[] }): ReactNode {
  return (
    <Section
      title="Credential trace"
      description="One credential from discovery to revocation, with its secrets removed."
      flush
    >
      <ol className="divide-y">
        {steps.map(({ step, summary, exchange: id }) => {
          const exchange = exchanges.find((each) => each.id === id);
          return (
            <Expandable
              key={`${step} ${id}`}
              summary={
                <>
                  <span className="w-28 shrink-0 font-medium capitalize">{step}</span>
                  <span>{summary}</span>
                </>
              }
            >
              {() => exchange && <ExchangeView exchange={exchange} />}
            </Expandable>
          );
        })}
      </ol>
    </Section>
  );
}

export function LastWords({ lines }: { lines: string[] }): ReactNode {
  return lines.length > 0 && <pre className="mt-2 whitespace-pre-wrap wrap-anywhere text-xs">{lines.join('\n')}</pre>;
}
