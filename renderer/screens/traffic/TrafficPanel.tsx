import type { ReactNode } from 'react';

export function TrafficPanel(_props: { id: string }): ReactNode {
  return null;
}
