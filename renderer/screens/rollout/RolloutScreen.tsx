import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function RolloutScreen(): ReactNode {
  return <Page title="Rollout" />;
}
