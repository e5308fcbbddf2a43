import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function DeprecationsScreen(): ReactNode {
  return <Page title="Deprecations" />;
}
