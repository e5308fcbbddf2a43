import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function ComponentScreen(): ReactNode {
  return <Page title="Component" />;
}
