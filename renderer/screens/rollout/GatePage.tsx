import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { criterionTitles, type Gate, type SignOff } from '../../../model/gate.ts';
import { listed } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import {
  Button,
  ButtonLink,
  Callout,
  componentPath,
  Disclosure,
  EvidenceList,
  formatDay,
  GateBadge,
  Loaded,
  Page,
  pathWith,
  Section,
  StatusBadge,
} from '../../ui/index.ts';
import { CriterionRow } from './CriterionRow.tsx';
import { SignOffDialog } from './gate-dialogs.tsx';
import { ServerPath } from './ServerPath.tsx';
import { SliceCard } from './SliceCard.tsx';

const tabs: Record<Gate['kind'], string> = { server: 'gates', slice: 'slices', 'drop-legacy': 'legacy' };

export function GatePage({ id }: { id: string }): ReactNode {
  const detail = useQuery(trpc.migration.gate.queryOptions({ id }));
  const [signing, setSigning] = useState(false);
  const gate = detail.data?.gate;
  const met = gate?.criteria.filter((criterion) => criterion.met).length;
  return (
    <Page
      title={gate?.kind === 'drop-legacy' ? `Drop legacy on ${gate.subject}` : (gate?.subject ?? 'Gate')}
      back={{ to: pathWith('/rollout', { tab: gate && tabs[gate.kind] }), label: 'Rollout' }}
      badges={gate && <GateBadge open={gate.open} />}
      description={
        gate &&
        [`${met} of ${gate.criteria.length} criteria met`, gate.environment, gate.owner].filter(Boolean).join(' · ')
      }
      actions={
        gate && (
          <>
            {gate.kind !== 'slice' && (
              <>
                <ButtonLink to={componentPath(gate.subjectId)}>Open the server</ButtonLink>
                <ButtonLink to={componentPath(gate.subjectId, gate.kind === 'server' ? 'verify' : 'traffic')}>
                  {gate.kind === 'server' ? 'Test plan' : 'Traffic'}
                </ButtonLink>
                <ButtonLink
                  to={pathWith('/matrix', {
                    tab: 'what-if',
                    dropLegacy: [gate.subject, gate.environment].filter(Boolean).join('@'),
                  })}
                >
                  Who breaks without legacy
                </ButtonLink>
              </>
            )}
            <Button variant="primary" disabled={!gate.open} onClick={() => setSigning(true)}>
              Sign off
            </Button>
          </>
        )
      }
    >
      <Loaded query={detail}>
        {({ gate, seal, path, slice }) => (
          <>
            {gate.signOff && <Signed signOff={gate.signOff} />}
            <div className="grid items-start gap-4 xl:grid-flow-col xl:auto-cols-[22rem] xl:grid-cols-[minmax(0,1fr)]">
              <Section flush title="Criteria">
                <ol className="divide-y">
                  {gate.criteria.map((criterion) => (
                    <CriterionRow key={criterion.id} gate={gate} criterion={criterion} />
                  ))}
                </ol>
              </Section>
              {path && <ServerPath path={path} />}
              {slice && <SliceCard slice={slice} />}
            </div>
            {signing && <SignOffDialog gate={gate} seal={seal} onClose={() => setSigning(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Signed({ signOff: { by, at, note, changed, restedOn } }: { signOff: SignOff }): ReactNode {
  return (
    <Callout tone={changed.length > 0 ? 'warn' : 'good'} title={`Signed off by ${by} on ${formatDay(at)}`}>
      {note && <p>{note}</p>}
      {changed.length > 0 && (
        <p>The evidence has changed since, for: {listed(changed.map((id) => criterionTitles[id]))}.</p>
      )}
      <Disclosure summary="What it rested on">
        {restedOn.map(({ id, status, detail, evidence }) => (
          <div key={id} className="card flex flex-col gap-2 p-3">
            <p className="font-medium">
              <StatusBadge status={status} /> {criterionTitles[id]}
            </p>
            <p>{detail}</p>
            <EvidenceList evidence={evidence} />
          </div>
        ))}
      </Disclosure>
    </Callout>
  );
}
