import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function SourcesScreen(): ReactNode {
  return <Page title="Sources" />;
}
