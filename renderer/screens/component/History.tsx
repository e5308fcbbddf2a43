import type { ReactNode } from 'react';

export function History(_props: { id: string }): ReactNode {
  return null;
}
