import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isFresh } from '../../../model/time.ts';
import { counted } from '../../../model/wording.ts';
import { type Outputs, trpc } from '../../api/client.ts';
import { ButtonLink, Callout, Loaded, Page, pathWith, Section, Stat, Stats, When } from '../../ui/index.ts';
import { ChangeList } from '../history/ChangeList.tsx';
import { AuditButton, AuditReport } from '../sources/Audit.tsx';
import { PendingNotice } from '../sources/PendingNotice.tsx';
import { AttentionList } from './AttentionList.tsx';
import { Eras } from './Eras.tsx';
import { FirstSteps } from './FirstSteps.tsx';
import { Trend } from './Trend.tsx';

type Overview = Outputs['views']['overview'];

export function OverviewScreen(): ReactNode {
  const overview = useQuery(trpc.views.overview.queryOptions());
  const filled = overview.data && !overview.data.counts.isEmpty ? overview.data : undefined;
  return (
    <Page title="Overview" description={filled && <Scope {...filled} />} actions={filled && <AuditButton />}>
      <Loaded query={overview}>
        {(data) => (filled ? <Estate {...data} /> : <FirstSteps sources={data.counts.sources} />)}
      </Loaded>
    </Page>
  );
}

function Scope({ counts, lastEvidenceAt }: Overview): ReactNode {
  return (
    <>
      <Link to="/register" className="link">
        {counted(counts.components, 'component')}
      </Link>
      ,{' '}
      <Link to="/register?tab=integrations" className="link">
        {counted(counts.integrations, 'integration')}
      </Link>{' '}
      and{' '}
      <Link to="/sources" className="link">
        {counted(counts.sources, 'source')}
      </Link>
      .{' '}
      {lastEvidenceAt ? (
        <>
          Newest evidence: <When at={lastEvidenceAt} time />.
        </>
      ) : (
        'Nothing has been scanned or probed yet.'
      )}
    </>
  );
}

function Estate({ summary, attention, counts, trend, lastEvidenceAt, asOf }: Overview): ReactNode {
  const changes = useQuery(trpc.views.changes.queryOptions({}));
  const { verdicts, deprecations, gates } = summary;
  const ofAll = { text: counted(counts.integrations, 'pairing'), to: '/matrix' };
  return (
    <>
      <AuditReport />
      <PendingNotice />
      {lastEvidenceAt && !isFresh(lastEvidenceAt, asOf) && (
        <Callout tone="warn">All the evidence is stale, so it supports no verdict. Run an audit.</Callout>
      )}
      {counts.unreviewed > 0 && (
        <Callout
          tone="accent"
          action={
            <ButtonLink small to="/register?state=unreviewed">
              Review callers
            </ButtonLink>
          }
        >
          Traffic shows {counted(counts.unreviewed, 'caller')} that nothing else in the register accounts for.
        </Callout>
      )}
      <Stats>
        <Stat label="Breaking" value={verdicts.breaks} of={ofAll} tone="bad" to="/matrix?verdict=breaks" />
        <Stat label="At risk" value={verdicts['at-risk']} of={ofAll} tone="warn" to="/matrix?verdict=at-risk" />
        <Stat label="Unknown" value={verdicts.unknown} of={ofAll} to="/matrix?verdict=unknown" />
        <Stat
          label="Overdue deprecations"
          value={deprecations.overdue}
          of={{ text: counted(deprecations.open, 'item'), to: '/deprecations' }}
          tone="bad"
          to="/deprecations?show=overdue"
        />
        <Stat
          label="Unowned components"
          value={summary.unownedComponents}
          of={{ text: counted(counts.components, 'component'), to: '/register' }}
          tone="warn"
          to={pathWith('/register', { owner: '(none)' })}
        />
        <Stat
          label="Open gates"
          value={gates.open}
          of={{ text: counted(gates.open + gates.closed, 'gate'), to: '/rollout' }}
          tone="good"
          to={gates.open > 0 ? '/rollout?state=open' : '/rollout'}
        />
      </Stats>
      <div className="grid gap-4 xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
        <AttentionList attention={attention} />
        <div className="grid gap-4 xl:grid-rows-[auto_1fr] max-xl:md:grid-cols-2">
          <Eras summary={summary} total={counts.components} />
          <Trend trend={trend} />
        </div>
      </div>
      <Section
        title="What changed"
        actions={
          <ButtonLink small to="/history">
            Who decided what
          </ButtonLink>
        }
        flush
      >
        <Loaded query={changes}>{(data) => <ChangeList changes={data} />}</Loaded>
      </Section>
    </>
  );
}
