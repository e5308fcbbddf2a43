import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function ReportsScreen(): ReactNode {
  return <Page title="Reports" />;
}
