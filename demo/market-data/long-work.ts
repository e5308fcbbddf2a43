import { setTimeout as sleep } from 'node:timers/promises';
import { acceptedContent, inputRequired } from '@modelcontextprotocol/server';
import type { TaskHandle } from '@modelcontextprotocol/server/ext/tasks';
import { z } from 'zod';
import { additive, answer, readOnly, type Serving } from './shared.ts';

const millisecondsPerDay = 25;
const Backtest = z.object({ days: z.int().min(1).max(250) });
const Report = z.object({ keepSeconds: z.number().positive().max(86_400).default(3600) });
const Currency = z.object({ currency: z.enum(['EUR', 'GBP', 'USD']) });

export function addLongWork({ server, tasks, user, backend, faults }: Serving): void {
  const { backtestedDays } = backend;

  server.registerTool(
    'run_backtest',
    { description: 'Replays some days of prices, and reports progress', inputSchema: Backtest, annotations: additive },
    async ({ days }, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      for (let day = 1; day <= days; day += 1) {
        await sleep(millisecondsPerDay);
        if (mcpReq.signal.aborted && !faults.has('transport.cancel')) break;
        backtestedDays.set(user, (backtestedDays.get(user) ?? 0) + 1);
        if (progressToken === undefined || mcpReq.signal.aborted) continue;
        const progress = faults.has('subscriptions.progress') ? days - day : day;
        await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress, total: days } });
      }
      return answer({ days });
    },
  );

  server.registerTool('get_usage', { description: 'Counts the days you have backtested', annotations: readOnly }, () =>
    answer({ days: backtestedDays.get(user) ?? 0 }),
  );

  server.registerTool(
    'build_report',
    { description: 'Builds a risk report, as a task', inputSchema: Report, annotations: additive },
    async ({ keepSeconds }, ctx) => {
      const task = await tasks.create(ctx, { ttlMs: Math.round(keepSeconds * 1000), pollIntervalMs: 20 });
      const handle = backend.reports.handle(task.taskId);
      buildReport(handle, user).catch(({ message }: Error) => handle.fail({ code: -32603, message }));
      return task;
    },
  );
}

async function buildReport(task: TaskHandle, desk: string): Promise<void> {
  const currency = inputRequired.elicit({ message: 'Which currency?', requestedSchema: Currency });
  const chosen = acceptedContent(await task.requireInput({ currency }), 'currency', Currency);
  await task.complete(answer({ desk, ...chosen, valueAtRisk: 48_200 }));
}
