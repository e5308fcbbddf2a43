import { itemsOf } from '../../model/reply.ts';
import { pointAt, resultIn, type Step, stepsAs, type Trial } from '../../model/scenario.ts';
import { dependsOn, fail, type Outcome, pass, unknown, warn } from '../checks/outcome.ts';
import { leaks, leavesOf, looksSequential } from './data.ts';
import {
  control,
  declared,
  defineRow,
  isObstructed,
  lastAs,
  mustBeRefused,
  needsSecond,
  obstructed,
  unsent,
  wordsFor,
} from './row.ts';

function portability(trial: Trial<'handles'>): Outcome {
  const uses = trial.steps.filter(({ role }) => /^(?:use|replica-\d+|still)$/.test(role));
  const firstRefused = uses.findIndex((step) => step.ending !== 'complete' && !isObstructed(step));
  const refused = uses[firstRefused];
  const workedAfter = refused && uses.slice(firstRefused).find(({ ending }) => ending === 'complete');
  if (refused && workedAfter) {
    const where = refused.call.via === 'server' ? 'some connections' : refused.call.via;
    return fail(`The handle works in one place and is refused on ${where}.`, refused.exchange, workedAfter.exchange);
  }
  if (firstRefused > 0 && uses[0]?.ending === 'complete') {
    return unknown(
      'The handle stopped working, even on its own connection. It must allow about ten uses.',
      refused?.exchange,
    );
  }
  const failed = uses.find(({ ending }) => ending !== 'complete');
  return control(trial, failed ?? uses[0]) ?? pass('', ...uses.map(({ exchange }) => exchange));
}

/** A handle that only some replicas know is refused for that reason too. */
function needsPortable(trial: Trial<'handles'>): Outcome | undefined {
  const outcome = portability(trial);
  if (outcome.status === 'fail') return dependsOn('transport.handle-portable');
  return outcome.status === 'pass' ? undefined : outcome;
}

function explained(trial: Trial, step: Step | undefined, what: string): Outcome {
  if (!step) return unsent(trial);
  if (isObstructed(step)) return obstructed(step);
  if (step.ending === 'error')
    return warn(`${what} gets ${wordsFor(step)}, not a tool error that a model can read.`, step.exchange);
  if (step.ending !== 'tool-error') return fail(`${what} was accepted.`, step.exchange);
  const saysWhy = leavesOf(itemsOf(resultIn(step).content)).some((leaf) => leaf !== 'text' && leaf.trim() !== '');
  return saysWhy ? pass('', step.exchange) : fail(`${what} gets a tool error that does not say why.`, step.exchange);
}

export const handleRows = [
  defineRow({
    id: 'transport.handle-portable',
    section: 'handles',
    absent: ['handles'],
    passed: 'The handle works on new connections, and on each replica that the plan lists.',
    judge: portability,
  }),
  defineRow({
    id: 'transport.handle-expiry',
    section: 'handles',
    absent: ['handles'],
    passed: 'An expired handle and a made-up one each get a tool error that says why.',
    judge(trial) {
      const blocked = needsPortable(trial);
      if (blocked) return blocked;
      const { expiry } = trial.entry;
      const ghost = explained(trial, lastAs(trial, 'ghost'), 'A handle that was never made');
      if (expiry === 'never') return ghost.status === 'pass' ? declared('the handle has no lifetime') : ghost;
      if (!expiry) return [ghost, unknown('Add "expiry: { afterSeconds: N }" to the handle, or "expiry: never".')];
      return [ghost, explained(trial, lastAs(trial, 'expired'), 'An expired handle')];
    },
  }),
  defineRow({
    id: 'auth.handle-binding',
    section: 'handles',
    absent: ['handles', 'authorization'],
    passed: "The second identity is refused the first one's handle, which still works for its owner.",
    judge(trial, all) {
      if (trial.entry.shared) return declared('the handle is shared by design');
      const made = stepsAs(trial.steps, 'create').filter(({ ending }) => ending === 'complete');
      const isGuessable = looksSequential(made.map((step) => String(pointAt(resultIn(step), trial.entry.at))));
      const own = lastAs(trial, 'second-use');
      const owners = stepsAs(trial.steps, 'use').find(({ ending }) => ending === 'complete');
      const borrows = stepsAs(trial.steps, 'borrow').map((step) =>
        step.ending !== 'complete' && own?.ending === 'complete' && leaks(step, owners, own)
          ? fail("The refusal gives the second identity some of the first one's data.", step.exchange)
          : mustBeRefused(trial, step, "Another identity's use of the handle"),
      );
      const second = (): Outcome | undefined => control(trial, lastAs(trial, 'second-create')) ?? control(trial, own);
      const lacking = needsSecond(all) ?? needsPortable(trial) ?? second();
      const guessable = fail(
        'Handles follow a sequence, so they can be guessed.',
        ...made.map(({ exchange }) => exchange),
      );
      return [...borrows, ...(lacking ? [lacking] : []), ...(isGuessable && all.isHttp ? [guessable] : [])];
    },
  }),
];
