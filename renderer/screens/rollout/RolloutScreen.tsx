import type { ReactNode } from 'react';
import { Page, Tabs, Term, useFilters } from '../../ui/index.ts';
import { GatePage } from './GatePage.tsx';
import { Gates } from './Gates.tsx';
import { Ranking } from './Ranking.tsx';
import { Slices } from './Slices.tsx';

export function RolloutScreen(): ReactNode {
  const [{ gate }] = useFilters('gate');
  if (gate) return <GatePage id={gate} />;
  return (
    <Page
      title="Rollout"
      description={
        <>
          What may move next. The <Term name="gate" /> of a server or <Term name="slice" /> stays closed while any
          criterion is failed, unknown or stale.
        </>
      }
    >
      <Tabs
        label="Rollout views"
        tabs={[
          { id: 'gates', label: 'Gates', content: <Gates of="gates" /> },
          { id: 'slices', label: 'Slices', content: <Slices /> },
          { id: 'risk', label: 'Risk ranking', content: <Ranking /> },
          { id: 'legacy', label: 'Dropping legacy', content: <Gates of="legacyGates" /> },
        ]}
      />
    </Page>
  );
}
