import { UserError } from '../../model/errors.ts';
import { withContext } from '../../service/context.ts';
import { importFiles } from '../../service/inventory/import-files.ts';
import type { Action } from '../action.ts';
import { waitingLines } from '../changes.ts';
import { printResult } from '../output.ts';
import { withTerminalWork } from '../terminal-work.ts';

export const run: Action<{ server?: string; field?: string[] }> = async ({ operands, command, options }) => {
  const fields = options.field && Object.fromEntries(options.field.map(fieldPair));
  const imported = await withContext(options, (ctx) =>
    withTerminalWork((work) => importFiles(ctx, [...operands, ...command], { server: options.server, fields }, work)),
  );
  printResult(options, imported, () => [...imported.summary, ...waitingLines(imported.waiting)]);
  if (imported.refused.length > 0) throw new UserError(imported.refused.join(' '));
};

function fieldPair(text: string): [string, string] {
  const [, ours, theirs] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!ours || !theirs)
    throw new UserError(`--field ${text} is not of the form ours=theirs, as in --field time=@timestamp.`);
  return [ours, theirs];
}
