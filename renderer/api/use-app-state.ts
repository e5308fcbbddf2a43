import { useQuery } from '@tanstack/react-query';
import { type Outputs, trpc } from './client.ts';

/** Undefined until the core has first answered. */
export function useAppState(): Outputs['app']['state'] | undefined {
  return useQuery(trpc.app.state.queryOptions()).data;
}
