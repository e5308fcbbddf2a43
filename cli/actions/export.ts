import type { ReportChoice } from '../../model/report.ts';
import { dayOf } from '../../model/time.ts';
import { withContext } from '../../service/context.ts';
import { exportReport } from '../../service/reports/export.ts';
import type { Action } from '../action.ts';
import { printResult } from '../output.ts';
import { withTerminalWork } from '../terminal-work.ts';

export const run: Action<ReportChoice> = async ({ operands, command, options }) => {
  const [file = ''] = [...operands, ...command];
  const exported = await withContext(options, (ctx) =>
    withTerminalWork((work) => exportReport(ctx, file, options, work)),
  );
  const isEmpty = Object.values(exported.summary.eras).every((count) => count === 0);
  printResult(options, exported, () => [
    `Wrote ${exported.file}, as of ${dayOf(exported.asOf)}.${isEmpty ? ' It has no component in use.' : ''}`,
  ]);
};
