import type { ReactNode } from 'react';
import { Page } from '../../ui/index.ts';

export function RegisterScreen(): ReactNode {
  return <Page title="Register" />;
}
