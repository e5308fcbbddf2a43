import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { verdicts } from '../../../model/vocabulary.ts';
import { trpc } from '../../api/client.ts';
import { Page, Stat, Stats, Tabs, Term, verdictLooks } from '../../ui/index.ts';
import { AddPairing } from './AddPairing.tsx';
import { CellDrawer } from './CellDrawer.tsx';
import { Pairings } from './Pairings.tsx';
import { UpgradeOrder } from './UpgradeOrder.tsx';
import { WhatIf } from './WhatIf.tsx';

export function MatrixScreen(): ReactNode {
  const counts = useQuery(trpc.migration.summary.queryOptions()).data?.verdicts;
  return (
    <Page
      title="Matrix"
      actions={<AddPairing />}
      description={
        <>
          The <Term name="verdict" /> on each <Term name="pairing" /> of a client and a server, with its{' '}
          <Term name="basis" />, worst first.
        </>
      }
    >
      <Stats>
        {verdicts.map((verdict) => (
          <Stat
            key={verdict}
            label={verdictLooks[verdict].label}
            tone={verdictLooks[verdict].tone}
            value={counts?.[verdict] ?? '…'}
            to={`/matrix?verdict=${verdict}`}
          />
        ))}
      </Stats>
      <Tabs
        label="Matrix views"
        tabs={[
          { id: 'today', label: 'Today', content: <Pairings /> },
          { id: 'what-if', label: 'What if', content: <WhatIf /> },
          { id: 'order', label: 'Upgrade order', content: <UpgradeOrder /> },
        ]}
      />
      <CellDrawer />
    </Page>
  );
}
