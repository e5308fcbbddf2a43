import { stepsAs } from '../../model/scenario.ts';
import { listed } from '../../model/wording.ts';
import { fail, pass, unknown } from '../checks/outcome.ts';
import { control, defineRow, lastAs, obstructed, unsent, wordsFor } from './row.ts';

export const rollbackRow = defineRow({
  id: 'rollback.legacy-path',
  section: 'rollback',
  absent: [],
  passed({ plan }) {
    const except = plan.rollback?.except ?? [];
    const leftOut = except.length > 0 ? ` The plan leaves out ${listed(except, 10)}.` : '';
    return `The same valid calls work over the legacy path, under the same authorization.${leftOut}`;
  },
  judge(trial, { opening }) {
    const rounds = trial.steps.filter(({ role }) => role.startsWith('modern-'));
    const modern = rounds.filter((step, index) => step.role !== rounds[index + 1]?.role);
    const opened = lastAs(trial, 'initialize');
    const blocked = control(trial, modern.find(({ ending }) => ending !== 'complete') ?? modern[0]);
    if (blocked || !opened || trial.problem) return blocked ?? unsent(trial);
    const outcomes = [opened, ...trial.steps.filter(({ role }) => role.startsWith('legacy-'))].map((step) => {
      if (step.ending === 'complete') return pass('', step.exchange);
      if (step.ending === 'blocked') return obstructed(step);
      return fail(`On the legacy path, ${step.call.name ?? step.call.method} got ${wordsFor(step)}.`, step.exchange);
    });
    const [stranger] = stepsAs(trial.steps, 'anonymous');
    if (stranger?.ending === 'complete' && stepsAs(opening, 'anonymous')[0]?.ending === 'denied') {
      outcomes.push(
        fail('The legacy path serves a caller without credentials, whom the modern path refuses.', stranger.exchange),
      );
    }
    if (modern.length === 1)
      outcomes.push(unknown('Only the list of tools was drilled. Add "calls" under "rollback".'));
    return outcomes;
  },
});
