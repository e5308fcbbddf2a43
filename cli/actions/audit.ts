import { counted } from '../../model/wording.ts';
import { withContext } from '../../service/context.ts';
import { runAudit } from '../../service/inventory/run-audit.ts';
import type { Action } from '../action.ts';
import { changeLines, waitingLines } from '../changes.ts';
import { printResult } from '../output.ts';
import { withTerminalWork } from '../terminal-work.ts';

export const run: Action = async ({ options }) => {
  const audit = await withContext(options, (ctx) => withTerminalWork((work) => runAudit(ctx, work)));
  const { scanned, probed, gaps, changes, waiting } = audit;
  printResult(options, audit, () => [
    `Scanned ${counted(scanned, 'source')} and probed ${counted(probed, 'endpoint')}.`,
    ...changeLines(changes),
    ...(gaps.length > 0 ? ['Could not be examined:', ...gaps.map(({ name, reason }) => `  ${name}: ${reason}`)] : []),
    ...waitingLines(waiting),
  ]);
};
