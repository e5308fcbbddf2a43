import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function MatrixScreen(): ReactNode {
  return <Page title="Matrix" />;
}
