import { itemsOf, statusOf } from '../../model/reply.ts';
import { pointAt, resultIn, type Step, stepsAs, type Trial } from '../../model/scenario.ts';
import { dependsOn, fail, type Outcome, pass, unknown, warn } from '../checks/outcome.ts';
import { leaks, leavesOf, looksAlike, looksSequential } from './data.ts';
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

type Handles = Trial<'handles'>;

/** Some servers turn a bad handle away with 403 or an empty result. The made-up handle shows how this one does. */
function isLikeGhost(trial: Handles, step: Step): boolean {
  const ghost = lastAs(trial, 'ghost');
  if (ghost?.ending !== step.ending) return false;
  return step.ending === 'denied' || (step.ending === 'complete' && looksAlike(ghost, step));
}

function isSpoiled(trial: Handles): boolean {
  const after = lastAs(trial, 'after-borrow');
  return after !== undefined && after.ending !== 'complete' && !isObstructed(after);
}

function usesIn(trial: Handles): Step[] {
  return trial.steps.filter(
    ({ role }) => /^(?:use|replica-\d+)$/.test(role) || (role === 'still' && !isSpoiled(trial)),
  );
}

function isIgnored(trial: Handles): boolean {
  return usesIn(trial).every((step) => step.ending === 'complete' && isLikeGhost(trial, step));
}

function portability(trial: Handles): Outcome {
  const uses = usesIn(trial);
  const isTurnedAway = (step: Step): boolean =>
    (step.ending !== 'complete' && !isObstructed(step)) || (isLikeGhost(trial, step) && !isIgnored(trial));
  const works = (step: Step): boolean => step.ending === 'complete' && !isTurnedAway(step);
  const firstRefused = uses.findIndex(isTurnedAway);
  const refused = uses[firstRefused];
  const workedAfter = refused && uses.slice(firstRefused).find(works);
  if (refused && workedAfter) {
    const where = refused.call.via === 'server' ? 'some connections' : refused.call.via;
    return fail(`The handle works in one place and is refused on ${where}.`, refused.exchange, workedAfter.exchange);
  }
  if (refused && uses.some(works)) {
    return unknown(
      'The handle stopped working, even on its own connection. It must allow about ten uses.',
      refused.exchange,
    );
  }
  const failed = uses.find(({ ending }) => ending !== 'complete');
  return control(trial, failed ?? uses[0]) ?? pass('', ...uses.map(({ exchange }) => exchange));
}

function provenPortable(trial: Handles): Outcome {
  const [outcome, ghost] = [portability(trial), lastAs(trial, 'ghost')];
  if (outcome.status !== 'pass' || !ghost) return outcome;
  if (ghost.ending === 'blocked') return obstructed(ghost);
  const detail = 'A made-up handle gets the same kind of result, so nothing shows that the tool reads the handle.';
  return isIgnored(trial) ? unknown(detail, lastAs(trial, 'use')?.exchange, ghost.exchange) : outcome;
}

function borrowing(trial: Handles, step: Step): Outcome {
  const own = lastAs(trial, 'second-use');
  const owners = stepsAs(trial.steps, 'use').find((use) => use.ending === 'complete' && !isLikeGhost(trial, use));
  const isEmpty = owners && step.ending === 'complete' && isLikeGhost(trial, step);
  if ((step.ending !== 'complete' || isEmpty) && own?.ending === 'complete' && leaks(step, owners, own))
    return fail("The refusal gives the second identity some of the first one's data.", step.exchange);
  return isEmpty
    ? warn("Another identity's use of the handle gets what a made-up handle gets, but not as an error.", step.exchange)
    : mustBeRefused(trial, step, "Another identity's use of the handle");
}

/** A handle that only some replicas know is refused for that reason too. */
function needsPortable(trial: Handles): Outcome | undefined {
  const outcome = portability(trial);
  if (outcome.status === 'fail') return dependsOn('transport.handle-portable');
  return outcome.status === 'pass' ? undefined : outcome;
}

function explained(trial: Trial, step: Step | undefined, what: string): Outcome {
  if (!step) return unsent(trial);
  // A tool error about a handle may read like a request to log in, as "expired context token" does.
  const isToolError = step.ending !== 'blocked' && resultIn(step).isError === true;
  if (!isToolError) {
    const isForbidden = step.ending === 'denied' && statusOf(step.exchange) !== 401;
    if (step.ending === 'error' || isForbidden)
      return warn(`${what} gets ${wordsFor(step)}, not a tool error that a model can read.`, step.exchange);
    return isObstructed(step) ? obstructed(step) : fail(`${what} gets ${wordsFor(step)}, not an error.`, step.exchange);
  }
  const saysWhy = leavesOf(itemsOf(resultIn(step).content)).some((leaf) => leaf !== 'text' && leaf.trim() !== '');
  return saysWhy ? pass('', step.exchange) : fail(`${what} gets a tool error that does not say why.`, step.exchange);
}

export const handleRows = [
  defineRow({
    id: 'transport.handle-portable',
    section: 'handles',
    absent: ['handles'],
    passed: 'The handle works on new connections, and on each replica that the plan lists.',
    judge: provenPortable,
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
      const borrows = stepsAs(trial.steps, 'borrow').map((step) => borrowing(trial, step));
      if (isSpoiled(trial)) {
        const detail = 'Once another identity has tried the handle, its owner can no longer use it.';
        borrows.push(fail(detail, lastAs(trial, 'borrow')?.exchange, lastAs(trial, 'after-borrow')?.exchange));
      }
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
