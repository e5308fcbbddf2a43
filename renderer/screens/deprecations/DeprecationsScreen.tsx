import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { Page, Stat, Stats, Tabs } from '../../ui/index.ts';
import { ClosedItems } from './ClosedItems.tsx';
import { ItemDrawer } from './ItemDrawer.tsx';
import { Items } from './Items.tsx';
import { Owners } from './Owners.tsx';

const BurnDown = lazy(async () => ({ default: (await import('./BurnDown.tsx')).BurnDown }));

export function DeprecationsScreen(): ReactNode {
  const counts = useQuery(trpc.migration.summary.queryOptions()).data?.deprecations;
  return (
    <Page title="Deprecations" description="Deprecated and removed features in use, and who replaces each by when.">
      <Stats>
        <Stat label="Open" value={counts?.open ?? '…'} to="/deprecations" />
        <Stat label="Unowned" value={counts?.unowned ?? '…'} tone="warn" to="/deprecations?show=unowned" />
        <Stat label="Overdue" value={counts?.overdue ?? '…'} tone="bad" to="/deprecations?show=overdue" />
      </Stats>
      <Tabs
        label="Deprecation views"
        tabs={[
          { id: 'items', label: 'Items', content: <Items /> },
          { id: 'owners', label: 'By owner', content: <Owners /> },
          { id: 'burn-down', label: 'Burn-down', content: <BurnDown /> },
          { id: 'closed', label: 'Closed', content: <ClosedItems /> },
        ]}
      />
      <ItemDrawer />
    </Page>
  );
}
