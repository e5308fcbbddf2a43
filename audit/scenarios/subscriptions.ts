import { at, metaPrefix, stringsOf } from '../../model/reply.ts';
import { noticesIn, paramsOf, type Step, stepsAs } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { fail, notApplicable, type Outcome, pass, warn } from '../checks/outcome.ts';
import { control, defineRow, lastAs } from './row.ts';

const progressNotice = 'notifications/progress';

function changesIn(step: Step | undefined): Json[] {
  return noticesIn(step).filter((notice) => at(notice, 'method') !== 'notifications/subscriptions/acknowledged');
}

function wasAskedFor(notice: Json, filter: Json | undefined): boolean {
  const method = String(at(notice, 'method'));
  const [, list] = /^notifications\/(\w+)\/list_changed$/.exec(method) ?? [];
  if (list) return at(filter, `${list}ListChanged`) === true;
  const uri = String(at(notice, 'params', 'uri'));
  return (
    method === 'notifications/resources/updated' &&
    stringsOf(at(filter, 'resourceSubscriptions')).some((asked) => uri.startsWith(asked))
  );
}

function streamOutcome(step: Step): Outcome {
  if (changesIn(step).some((notice) => !wasAskedFor(notice, paramsOf(step).notifications))) {
    return fail('A stream got a notice that it did not ask for.', step.exchange);
  }
  const id = at(step.exchange.request.body, 'id');
  const isTagged = changesIn(step).every(
    (notice) => at(notice, 'params', '_meta', `${metaPrefix}subscriptionId`) === id,
  );
  return isTagged ? pass('', step.exchange) : fail("A notice does not carry its own stream's id.", step.exchange);
}

function progressOutcome(step: Step): Outcome {
  const notices = noticesIn(step, progressNotice);
  const token = at(paramsOf(step), '_meta', 'progressToken');
  if (notices.some((notice) => at(notice, 'params', 'progressToken') !== token))
    return fail("A call got another call's progress.", step.exchange);
  const values = notices.map((notice) => Number(at(notice, 'params', 'progress')));
  if (!values.every((value, index) => value > (values[index - 1] ?? Number.NEGATIVE_INFINITY))) {
    return fail('Progress does not rise from one notice to the next.', step.exchange);
  }
  const isLast = at(step.exchange.response?.messages.at(-1), 'method') === progressNotice;
  return isLast ? fail('Progress went on after the result.', step.exchange) : pass('', step.exchange);
}

export const subscriptionRows = [
  defineRow({
    id: 'subscriptions.filter',
    section: 'subscriptions',
    absent: ['subscriptions'],
    passed: 'Each stream gets only what it asked for, under its own id.',
    judge(trial) {
      const [wanted, unwanted] = [lastAs(trial, 'wanted'), lastAs(trial, 'unwanted')];
      const open: Step['ending'][] = ['cut', 'complete'];
      const blocked =
        control(trial, wanted, open) ?? control(trial, unwanted, open) ?? control(trial, lastAs(trial, 'trigger'));
      if (blocked || !wanted || !unwanted) return blocked ?? [];
      const silent =
        changesIn(wanted).length === 0 ? [warn('The change brought no notice at all.', wanted.exchange)] : [];
      return [streamOutcome(wanted), streamOutcome(unwanted), ...silent];
    },
  }),
  defineRow({
    id: 'subscriptions.progress',
    section: 'progress',
    absent: ['slowCalls'],
    passed: 'Progress rises, stays on its own stream and stops at the result.',
    judge(trial) {
      const [calls, listen] = [stepsAs(trial.steps, 'call'), lastAs(trial, 'listen')];
      const blocked = control(trial, calls[0]) ?? control(trial, calls[1]);
      if (blocked) return blocked;
      if (noticesIn(listen, progressNotice).length > 0)
        return fail('Progress came on a listen stream, or after its result.', listen?.exchange);
      const isSent = calls.some((step) => noticesIn(step, progressNotice).length > 0);
      return isSent ? calls.map(progressOutcome) : notApplicable('The call sends no progress.', calls[0]?.exchange);
    },
  }),
];
