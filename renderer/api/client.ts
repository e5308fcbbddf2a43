import { keepPreviousData, MutationCache, QueryClient } from '@tanstack/react-query';
import { createTRPCClient, httpLink } from '@trpc/client';
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import type { Api } from '../../service/api.ts';
import { secretHeaders } from './secret.ts';

export type Inputs = inferRouterInputs<Api>;
export type Outputs = inferRouterOutputs<Api>;

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The core is on this machine, so being offline changes nothing. An answer holds until the register changes.
    queries: { networkMode: 'always', retry: false, staleTime: Number.POSITIVE_INFINITY },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onSettled: () => void refresh() }),
});

export class SecretRefused extends Error {}

async function callCore(url: RequestInfo | URL, request?: RequestInit): Promise<Response> {
  const response = await fetch(url, request).catch(() => {
    throw new Error('mcp-estate is not answering.');
  });
  if (response.status === 401) throw new SecretRefused('The launch secret is missing or wrong.');
  return response;
}

/** For calls made by hand: `await api.jobs.cancel.mutate({ id })`. */
export const api = createTRPCClient<Api>({
  links: [httpLink({ url: '/api', methodOverride: 'POST', headers: secretHeaders, fetch: callCore })],
});

/** For hooks: `useQuery(trpc.jobs.running.queryOptions())`. */
export const trpc = createTRPCOptionsProxy<Api>({ client: api, queryClient });

/** Query options that keep the last rows on screen while the next filter or page loads. */
export const keepRows = { placeholderData: keepPreviousData };

/** Reads again whatever the core has answered. It follows every mutation, job and outside write. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ queryKey }) => Array.isArray(queryKey[0]) });
}

/** What the job behind a handle gives when it is done. */
export type JobResult<Handle extends { types?: { result: unknown } }> = NonNullable<Handle['types']>['result'];
