import { outcomeLabels } from '../../model/recording.ts';
import { withContext } from '../../service/context.ts';
import { findTrace } from '../../service/traffic/trace.ts';
import type { Action } from '../action.ts';
import { printResult, table } from '../output.ts';

export const run: Action = async ({ operands: [id = ''], options }) => {
  const trace = await withContext(options, (ctx) => findTrace(ctx, id));
  const rows = trace.hops.map(({ depth, role, service, method, tool, milliseconds, outcome }) => [
    '  '.repeat(Math.min(depth, 10)) + role,
    service,
    [method, tool].filter(Boolean).join(' '),
    milliseconds,
    outcomeLabels[outcome ?? 'unknown'],
  ]);
  printResult(options, trace, () => [trace.summary, ...table(['step', 'service', 'operation', 'ms', 'outcome'], rows)]);
};
