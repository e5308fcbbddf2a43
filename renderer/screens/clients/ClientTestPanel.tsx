import type { ReactNode } from 'react';

export function ClientTestPanel(_props: { id: string }): ReactNode {
  return null;
}
