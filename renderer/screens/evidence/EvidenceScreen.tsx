import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { ObservationKind } from '../../../model/observation.ts';
import { commandOf } from '../../../model/probe-text.ts';
import type { StoredEvidence } from '../../../service/views/evidence.ts';
import { trpc } from '../../api/client.ts';
import {
  Badge,
  Callout,
  Chips,
  EraBadge,
  EvidenceLink,
  Facts,
  Loaded,
  Page,
  Section,
  VerdictBadge,
  When,
} from '../../ui/index.ts';
import { CheckList } from '../probe/CheckList.tsx';
import { WireLog } from '../probe/WireLog.tsx';
import { ScanEvidence } from './ScanEvidence.tsx';

const titles: Record<ObservationKind, string> = {
  scan: 'Scan',
  snapshot: 'Snapshot',
  'scan-gap': 'Failed scan',
  probe: 'Probe',
  'probe-gap': 'Inconclusive probe',
  verify: 'Test plan run',
  'client-test': 'Client test',
  'pairing-test': 'Pairing test',
};

export function EvidenceScreen(): ReactNode {
  const query = useQuery(trpc.views.evidence.queryOptions({ id: Number(useParams().id) }));
  const evidence = query.data as StoredEvidence | undefined;
  if (!evidence)
    return (
      <Page title="Evidence">
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  const { observation, exchanges, confirmedAt, history } = evidence;
  const { body } = observation;
  const probe = observation.kind === 'probe' || observation.kind === 'probe-gap' ? observation.body : undefined;
  const command = probe && commandOf(probe);
  return (
    <Page
      back
      title={titles[observation.kind]}
      badges={<Badge>Observation {observation.id}</Badge>}
      description={subjectOf(evidence)}
    >
      {!confirmedAt && history[0] && (
        <Callout tone="warn" action={<EvidenceLink observation={history[0].id}>View the latest</EvidenceLink>}>
          A later observation has replaced this one.
        </Callout>
      )}
      <Section title="Record" description="Stored as it was found, with secrets removed. It is never changed.">
        <Facts
          items={[
            ['First observed', <When key="first" at={observation.at} time />],
            confirmedAt !== null && ['Last confirmed', <When key="last" at={confirmedAt} time />],
            'era' in body && ['Era', <EraBadge key="era" era={body.era} />],
            'outcome' in body && ['Outcome', <VerdictBadge key="outcome" verdict={body.outcome} />],
            'reason' in body && ['Reason', body.reason],
            'revision' in body && ['Revision', body.revision],
            'versions' in body && ['Protocol versions', <Chips key="versions" items={body.versions} />],
            'identity' in body && ['Calls itself', body.identity && `${body.identity.name} ${body.identity.version}`],
            history.length > 1 && ['Other states', <OtherStates key="others" {...evidence} />],
          ]}
        />
      </Section>
      {observation.kind === 'scan' && <ScanEvidence report={observation.body} />}
      {'checks' in body && body.checks.length > 0 && (
        <Section title="Checks" flush>
          <CheckList checks={body.checks} exchanges={exchanges} sdk={probe?.sdk} command={command} />
        </Section>
      )}
      {exchanges.length > 0 && (
        <Section title="Wire log" flush>
          <WireLog exchanges={exchanges} command={command} />
        </Section>
      )}
    </Page>
  );
}

function subjectOf({ observation: { body, place } }: StoredEvidence): string {
  return 'source' in body ? body.source.locator : 'target' in body ? body.target : place;
}

function OtherStates({ observation, history }: StoredEvidence): ReactNode {
  return (
    <span className="flex flex-wrap gap-x-4 gap-y-1">
      {history
        .filter(({ id }) => id !== observation.id)
        .map(({ id, at }) => (
          <EvidenceLink key={id} observation={id}>
            <When at={at} time />
          </EvidenceLink>
        ))}
    </span>
  );
}
