import { at, errorCodeOf, errorCodes, statusOf } from '../../model/reply.ts';
import {
  mirroredParams,
  noticesIn,
  roundTripIn,
  type Step,
  stepsAs,
  type Trial,
  toolsIn,
} from '../../model/scenario.ts';
import { fail, notApplicable, type Outcome, pass, unknown } from '../checks/outcome.ts';
import {
  control,
  defineRow,
  isObstructed,
  lastAs,
  mustBeRefused,
  obstructed,
  unsent,
  witnessUnread,
  wordsFor,
} from './row.ts';

const shortestSlowCall = 50;

/** A witness that does not rise for the valid call could not show a second effect either. */
export function witnessControl(trial: Trial, valid: Step | undefined): Outcome | undefined {
  if (valid?.effect === null) return witnessUnread(trial, valid);
  if (valid?.effect === undefined || valid.effect > 0) return undefined;
  const detail =
    'The witness did not rise after the valid call. Check it, put ${unique} in the key, or add "settleSeconds".';
  return unknown(detail, valid.exchange);
}

function resent(trial: Trial, moment: string): Outcome {
  const [cut, step] = [lastAs(trial, `cut-${moment}`), lastAs(trial, `resend-${moment}`)];
  if (!cut || !step) return unsent(trial);
  if (step.effect == null) return witnessUnread(trial, step);
  if (step.effect > 1)
    return fail('A write that was cut and sent again took effect more than once.', cut.exchange, step.exchange);
  if (cut.ending !== 'cut' && cut.ending !== 'complete') return control(trial, cut) as Outcome;
  if (isObstructed(step)) return obstructed(step);
  if (step.effect === 1) return pass('', cut.exchange, step.exchange);
  return JSON.stringify(trial.entry).includes('${unique}')
    ? fail(
        `A write that was cut and sent again was lost: the retry got ${wordsFor(step)}.`,
        cut.exchange,
        step.exchange,
      )
    : unknown('The write had no effect the second time. Put ${unique} in its idempotency argument.', step.exchange);
}

/** A cancel could then arrive before the work began, or after it ended. */
function isTooQuick(trial: Trial, valid: Step): boolean {
  return valid.exchange.milliseconds - roundTripIn(trial.steps) < shortestSlowCall;
}

function mismatch(trial: Trial, step: Step): Outcome {
  const what =
    step.role === 'absent' ? 'A call without its Mcp-Param header' : 'An Mcp-Param header that differs from the body';
  if (isObstructed(step) && !step.effect) return obstructed(step);
  const refused = mustBeRefused(trial, step, what);
  const isRight = statusOf(step.exchange) === 400 && errorCodeOf(step.exchange) === errorCodes.headerMismatch;
  return refused.status !== 'pass' || isRight
    ? refused
    : fail(`${what} got ${wordsFor(step)}, not 400 with -32020.`, step.exchange);
}

export const writeRows = [
  defineRow({
    id: 'transport.retry-once',
    section: 'retries',
    absent: ['writes'],
    passed: 'A write that was cut, early or late, and sent again took effect exactly once.',
    judge(trial) {
      const valid = lastAs(trial, 'valid');
      const blocked = control(trial, valid) ?? witnessControl(trial, valid);
      if (blocked) return blocked;
      if (valid?.effect !== 1)
        return unknown(`One call moved the witness by ${valid?.effect}: give one that counts calls.`, valid?.exchange);
      return [resent(trial, 'early'), resent(trial, 'late')];
    },
  }),
  defineRow({
    id: 'transport.cancel',
    section: 'cancellations',
    absent: ['slowCalls'],
    passed: 'Work and messages stop when the call is cancelled.',
    judge(trial) {
      const [valid, cancelled, idle] = ['valid', 'cancelled', 'idle'].map((role) => lastAs(trial, role));
      const blocked = control(trial, valid) ?? witnessControl(trial, valid);
      if (blocked || !cancelled || !idle) return blocked ?? unsent(trial);
      if (cancelled.ending === 'complete')
        return notApplicable('The call finished before it could be cancelled.', cancelled.exchange);
      if (cancelled.ending !== 'cut') return control(trial, cancelled) as Outcome;
      if (cancelled.effect == null || idle.effect == null) return witnessUnread(trial, cancelled);
      if (idle.effect > 0 || noticesIn(idle, 'notifications/progress').length > 0) {
        return fail(
          'The work was still going on long after the call was cancelled.',
          cancelled.exchange,
          idle.exchange,
        );
      }
      if (isTooQuick(trial, valid as Step))
        return unknown('The call is too quick to be cancelled while it runs. Name a slower one.', valid?.exchange);
      return cancelled.effect < (valid?.effect ?? 0)
        ? pass('', valid?.exchange, cancelled.exchange)
        : fail('A cancelled call did all the work of a finished one.', valid?.exchange, cancelled.exchange);
    },
  }),
  defineRow({
    id: 'transport.param-headers',
    section: 'paramHeaders',
    absent: [],
    httpOnly: true,
    passed: 'A missing or wrong Mcp-Param header gets 400 with -32020, and the Base64 form is accepted.',
    judge(trial) {
      const blocked = control(trial, lastAs(trial, 'valid'));
      if (blocked || !lastAs(trial, 'base64')) return blocked ?? unsent(trial);
      const accepted = [...stepsAs(trial.steps, 'base64'), ...stepsAs(trial.steps, 'null')].map((step) => {
        if (isObstructed(step)) return obstructed(step);
        const what = step.role === 'null' ? 'A null argument with no header' : 'A header in its Base64 form';
        if (errorCodeOf(step.exchange) === errorCodes.headerMismatch)
          return fail(`${what} was refused.`, step.exchange);
        return (step.role === 'base64' && control(trial, step, ['complete', 'input-required'])) || pass('');
      });
      return [
        ...trial.steps.filter(({ role }) => role === 'absent' || role === 'wrong').map((step) => mismatch(trial, step)),
        ...accepted,
      ];
    },
    also({ opening }) {
      const mirrors = toolsIn(opening).some((tool) => mirroredParams(at(tool, 'inputSchema')).length > 0);
      return mirrors ? [] : [notApplicable('No tool mirrors an argument into a header.', opening.at(1)?.exchange)];
    },
  }),
];
