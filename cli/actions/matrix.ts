import { upgradeOrder } from '../../audit/matrix/upgrade-order.ts';
import { UserError } from '../../model/errors.ts';
import { type Cell, fixerOf, type SupposedCell, type UpgradeStep } from '../../model/matrix.ts';
import { verdicts } from '../../model/vocabulary.ts';
import { counted, listed } from '../../model/wording.ts';
import { withContext } from '../../service/context.ts';
import { type TypedWhatIf, whatIf } from '../../service/migration/what-if.ts';
import type { Action } from '../action.ts';
import { printResult, table } from '../output.ts';

export const run: Action<TypedWhatIf & { order?: boolean }> = ({ options }) =>
  withContext(options, (ctx) => {
    const result = ctx.result();
    const { dropLegacy, upgrade, modernOnly, date, order } = options;
    const supposing = [dropLegacy, upgrade, modernOnly, date].some((each) => each !== undefined);
    if (order && supposing) throw new UserError('--order starts from today, so it takes no change to suppose.');
    if (order) {
      const steps = upgradeOrder(result);
      printResult(options, { steps }, () => orderLines(steps));
    } else if (supposing) {
      const { cells, affected } = whatIf(result, options);
      printResult(options, { cells }, () =>
        affected.length > 0 ? cellLines(affected) : ['No pairing would be affected.'],
      );
    } else {
      const none = 'No pairing is known: scan a host config, or list what each client uses in an estate file.';
      printResult(options, { cells: result.cells }, () => (result.cells.length > 0 ? cellLines(result.cells) : [none]));
    }
  });

function cellLines(cells: readonly (Cell | SupposedCell)[]): string[] {
  const rows = cells.map((cell) => [
    cell.client,
    cell.server,
    cell.environment,
    'was' in cell && cell.was !== cell.verdict ? `${cell.verdict} (today: ${cell.was})` : cell.verdict,
    cell.basis,
    cell.fix && (fixerOf(cell) ?? 'nobody'),
    cell.reason,
  ]);
  const counts = verdicts.map((verdict) => `${cells.filter((cell) => cell.verdict === verdict).length} ${verdict}`);
  return [
    ...table(['Client', 'Server', 'Environment', 'Verdict', 'Basis', 'To fix', 'Reason'], rows),
    '',
    `${counted(cells.length, 'pairing')}: ${counts.join(', ')}.`,
  ];
}

function orderLines(steps: readonly UpgradeStep[]): string[] {
  if (steps.length === 0) return ['Nothing has to be upgraded.'];
  const rows = steps.map((step) => [
    step.wave,
    step.action,
    step.component,
    step.environment,
    step.owner,
    listed(step.after) || null,
  ]);
  return table(['Wave', 'Step', 'Component', 'Environment', 'Owner', 'After'], rows);
}
