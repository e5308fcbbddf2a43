import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function ProbeScreen(): ReactNode {
  return <Page title="Probe" />;
}
