import { join } from 'shlex';
import { UserError } from '../../model/errors.ts';
import { counted } from '../../model/wording.ts';
import { withContext } from '../../service/context.ts';
import { approve, type Waiting, waitingForApproval } from '../../service/inventory/approvals.ts';
import type { Action } from '../action.ts';
import { printResult } from '../output.ts';

export const run: Action<{ domain?: string[]; all?: boolean }> = ({ operands, options }) =>
  withContext(options, async (ctx) => {
    if (operands.length === 0 && !options.domain && !options.all) {
      const waiting = waitingForApproval(ctx);
      const advice =
        waiting.length > 0
          ? 'Approve by id or name, or with --domain. An audit then connects to a URL, and runs a command.'
          : 'Nothing is waiting for approval.';
      return printResult(options, { waiting }, () => [...waiting.flatMap(inFull), advice]);
    }
    const { approved, skipped } = await approve(ctx, { names: operands, domains: options.domain, all: options.all });
    const refusals = skipped.map(({ name, reason }) => `${name} was not approved. ${reason}`);
    if (approved.length === 0 && refusals.length > 0) throw new UserError(refusals.join(' '));
    printResult(options, { approved, skipped, waiting: waitingForApproval(ctx) }, () => [
      ...approved.flatMap(inFull),
      ...refusals,
      `${counted(approved.length, 'target')} approved.`,
    ]);
  });

function inFull({ id, name, origin, endpoint }: Waiting): string[] {
  const each = (label: string, values: Record<string, string> = {}): [string, string][] =>
    Object.entries(values).map(([key, value]) => [label, `${key}=${value}`]);
  const facts: [string, string | null | undefined][] = [
    ['from', origin],
    ['url', endpoint?.url],
    ...each('query', endpoint?.query),
    ...each('header', endpoint?.headers),
    ['command', endpoint?.command && join(endpoint.command)],
    ['folder', endpoint?.cwd],
    ...each('env', endpoint?.env),
    ['is given', endpoint?.variables.join(', ')],
  ];
  return [
    `${id}  ${name}`,
    ...facts.filter(([, value]) => value).map(([label, value]) => `  ${label.padEnd(9)} ${value}`),
    '',
  ];
}
