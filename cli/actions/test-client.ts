import { clientChecks } from '../../knowledge/checks/client.ts';
import type { CheckResult } from '../../model/check.ts';
import { UserError } from '../../model/errors.ts';
import { findingsOf, needingAttention, tally } from '../../model/findings.ts';
import type { Work } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';
import type { Filing } from '../../service/clients/file-under.ts';
import { type ClientTestResult, testClient } from '../../service/clients/test-client.ts';
import type { PairingTestResult } from '../../service/clients/test-pairing.ts';
import { type Context, withContext } from '../../service/context.ts';
import type { Action, CommonOptions } from '../action.ts';
import { printLines, printResult, table } from '../output.ts';
import { findingLines, labelled } from '../probe-output.ts';
import { withTerminalWork } from '../terminal-work.ts';
import { millisecondsOf } from '../timeout-flag.ts';

interface Options {
  client?: string;
  against?: string;
  allowTool?: string[];
  allowTools?: boolean;
  timeout?: string;
  oneAtATime?: boolean;
  all?: boolean;
  wire?: boolean;
}

function filingWords(filing: Filing): string {
  if (!filing.stored) return `Not stored. ${filing.why}`;
  return filing.isNew
    ? `Stored under "${filing.name}", a new client in the register.`
    : `Stored under "${filing.name}".`;
}

function checkLines(checks: readonly CheckResult[], { all }: Options): string[] {
  const findings = findingsOf(checks, { infoOf: (id) => clientChecks.find((check) => check.id === id) });
  const attention = needingAttention(findings);
  const faults = attention.filter(({ status }) => status !== 'unknown');
  const rows = (all ? findings : attention)
    .filter((each) => !faults.includes(each))
    .map(({ status, id, detail }) => [status, id, detail]);
  return [
    ...faults.flatMap(findingLines),
    ...(rows.length > 0 ? ['', ...table(['status', 'check', 'found'], rows)] : []),
  ];
}

function clientLines({ findings, filing }: ClientTestResult, options: Options): string[] {
  const { identity, era, reason, versions, checks, credentialTrace } = findings;
  const trace = credentialTrace.map(({ step, summary }) => [step, summary]);
  return [
    `${identity ? `${identity.name} ${identity.version}` : 'The client'}: ${era}`,
    `  ${reason}`,
    ...labelled(
      [
        ['Versions', versions.join(', ')],
        ['Checks', tally(checks)],
        ['Register', filingWords(filing)],
      ],
      '  ',
    ),
    ...checkLines(checks, options),
    ...(trace.length > 0 ? ['', ...table(['credential', 'what happened'], trace)] : []),
  ];
}

function pairingLines(
  { identity, server, outcome, reason, heldTools, checks, filing }: PairingTestResult,
  options: Options,
): string[] {
  const held = heldTools.length > 0 && `${listed(heldTools, 8)} (let them through with --allow-tool NAME)`;
  return [
    `${identity?.name ?? 'The client'} with ${server}: ${outcome}`,
    `  ${reason}`,
    ...labelled(
      [
        ['Held back', held],
        ['Register', filingWords(filing)],
      ],
      '  ',
    ),
    ...checkLines(options.all ? checks : checks.filter(({ status }) => status !== 'unknown'), options),
  ];
}

function working<Result>(options: CommonOptions, test: (ctx: Context, work: Work) => Promise<Result>): Promise<Result> {
  return withContext(options, (ctx) =>
    withTerminalWork((work) =>
      test(ctx, work).catch((error: unknown) => {
        throw work.signal.aborted ? new UserError('Cancelled.') : error;
      }),
    ),
  );
}

function exitCode(checks: readonly CheckResult[], notJudged: string | false, lastWords: string[]): 0 | 1 {
  if (lastWords.length > 0)
    printLines(['', 'The client’s last output:', ...lastWords.map((line) => `  ${line}`)], process.stderr);
  if (checks.some(({ status }) => status === 'fail')) return 1;
  if (notJudged) throw new UserError(notJudged);
  return 0;
}

export const run: Action<Options> = async ({ operands, command, options }) => {
  if (operands.length > 0) throw new UserError('Put -- before the client’s command.');
  const { against, client, oneAtATime } = options;
  const input = { command, client, timeout: millisecondsOf(options.timeout) };
  if (against === undefined) {
    if (options.allowTool || options.allowTools)
      throw new UserError('Tools are allowed only with --against: the staged ones have no effect.');
    const result = await working(options, (ctx, work) => testClient(ctx, { ...input, oneAtATime }, work));
    const { findings, filing, exchanges, lastWords } = result;
    printResult(options, { ...findings, filing, ...(options.wire && { exchanges }) }, () =>
      clientLines(result, options),
    );
    return exitCode(findings.checks, findings.era === 'unknown' && findings.reason, lastWords);
  }
  const { testPairing } = await import('../../service/clients/test-pairing.ts');
  const allowTools = options.allowTools ? 'all' : options.allowTool;
  const result = await working(options, (ctx, work) => testPairing(ctx, { ...input, against, allowTools }, work));
  const { lastWords, ...document } = result;
  printResult(options, document, () => pairingLines(result, options));
  const code = exitCode(result.checks, result.outcome === 'unknown' && result.reason, lastWords);
  return result.outcome === 'breaks' ? 1 : code;
};
