import { stepsAs } from '../../model/scenario.ts';
import { fail, pass, unknown } from '../checks/outcome.ts';
import { control, defineRow, lastAs, obstructed, wordsFor } from './row.ts';

export const rollbackRow = defineRow({
  id: 'rollback.legacy-path',
  section: 'rollback',
  absent: [],
  passed:
    'The same valid calls work over the legacy path, under the same authorization. Calls that ask for input are not drilled.',
  judge(trial, { opening }) {
    const modern = trial.steps.filter(({ role }) => role.startsWith('modern-'));
    const opened = lastAs(trial, 'initialize');
    const blocked = control(trial, modern.find(({ ending }) => ending !== 'complete') ?? modern[0]);
    if (blocked || !opened) return blocked ?? [];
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
