import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function EvidenceScreen(): ReactNode {
  return <Page title="Evidence" />;
}
