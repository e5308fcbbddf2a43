import type { ReactNode } from 'react';

export function VerifyPanel(_props: { id: string }): ReactNode {
  return null;
}
