import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function OverviewScreen(): ReactNode {
  return <Page title="Overview" />;
}
