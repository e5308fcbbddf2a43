import { McpServer } from '@modelcontextprotocol/server';
import { TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { addContexts } from './contexts.ts';
import { addLongWork } from './long-work.ts';
import { addNews } from './news.ts';
import { addOrders, approvalCodec } from './orders.ts';
import { addResources } from './resources.ts';
import type { Replica } from './shared.ts';

/** Built anew for every request, in either era: nothing may live here that the next request needs. */
export function marketDataServer(replica: Replica, user: string, era: 'legacy' | 'modern'): McpServer {
  const principal = (): string | undefined => (replica.faults.has('tasks.isolation') ? undefined : user);
  const tasks = new TasksExtension(replica.backend.reports, { principal });
  const sameForAll = { cacheScope: 'public', ttlMs: 300_000 } as const;
  const server = new McpServer(
    { name: 'market-data', version: '2.0.0' },
    {
      capabilities: { resources: { subscribe: era === 'modern' } },
      extensions: [tasks],
      requestState: { verify: approvalCodec(replica, user).verify },
      cacheHints: { 'tools/list': sameForAll, 'resources/list': sameForAll },
    },
  );
  for (const add of [addContexts, addOrders, addResources, addLongWork, addNews]) {
    add({ ...replica, server, tasks, user });
  }
  return server;
}
