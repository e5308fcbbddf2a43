import type { ReactNode } from 'react';

export function TrafficSources(): ReactNode {
  return null;
}
