import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import { Plan } from '../../model/plan.ts';
import type { VerifyRun } from '../../model/scenario.ts';
import { type Context, withContext } from '../../service/context.ts';
import { readUserFile } from '../../service/inventory/read-user-file.ts';
import { parseHeaders } from '../../service/probe/typed-targets.ts';
import { draftFor } from '../../service/verify/draft-plan.ts';
import { type DryRun, mostPlanMegabytes, preparePlan } from '../../service/verify/prepare.ts';
import { type Consent, runPlan } from '../../service/verify/run-plan.ts';
import type { Action, CommonOptions } from '../action.ts';
import { plain, printLines, printResult } from '../output.ts';
import { withTerminalWork } from '../terminal-work.ts';
import { dryRunLines, runLines } from '../verify-output.ts';

interface Options extends Consent {
  dryRun?: boolean;
  timeline?: boolean;
  draft?: string | true;
  header?: string[];
  example?: string | true;
  schema?: boolean;
}

async function askToRun(dryRun: DryRun): Promise<string> {
  printLines([...dryRunLines(dryRun), ''], process.stderr);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const warning = dryRun.standing === 'production' ? ', which is registered as production' : '';
  const answer = await terminal.question(plain(`Run them on ${dryRun.server}${warning}? [y/N] `)).catch(() => '');
  terminal.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new UserError('Nothing was run.');
  return dryRun.server;
}

async function verify(ctx: Context, file: string, options: Options & CommonOptions): Promise<0 | 1> {
  const text = readUserFile(file, mostPlanMegabytes);
  const prepared = await preparePlan(ctx, { text, fileName: file, folder: dirname(resolve(file)) });
  const { dryRun } = prepared;
  if (options.dryRun) {
    printResult(options, dryRun, () => dryRunLines(dryRun));
    return 0;
  }
  const asks = dryRun.needsConfirmation && options.confirm === undefined && process.stdin.isTTY && process.stderr.isTTY;
  const consent = { ...options, confirm: asks ? await askToRun(dryRun) : options.confirm };
  return report(await withTerminalWork((work) => runPlan(ctx, prepared, consent, work)), options);
}

function report(result: VerifyRun, options: Options & CommonOptions): 0 | 1 {
  printResult(options, result, () => runLines(result, options.timeline));
  if (result.stopped) throw new UserError(result.stopped);
  return result.checks.some(({ status }) => status === 'fail') ? 1 : 0;
}

export const run: Action<Options> = async ({ operands: [file, ...others], command, options }) => {
  if (options.schema)
    return printLines(JSON.stringify(z.toJSONSchema(Plan, { target: 'draft-7' }), null, 2).split('\n'));
  const { example, draft, header = [] } = options;
  if (example) {
    const { runExample } = await import('../../service/verify/example.ts');
    return report(await withTerminalWork((work) => runExample(example === true ? [] : [example], work)), options);
  }
  if (draft) {
    if (draft === true && command.length === 0)
      throw new UserError('Give --draft a URL, a name, or a command after --.');
    const input = { server: draft === true ? { command } : draft, headers: parseHeaders(header) };
    const plan = await withContext(options, (ctx) => withTerminalWork((work) => draftFor(ctx, input, work)));
    return printResult(options, { plan }, () => plan.trimEnd().split('\n'));
  }
  if (!file || others.length > 0) throw new UserError('Give one plan, or make one with --draft.');
  return withContext(options, (ctx) => verify(ctx, file, options));
};
