import { EventEmitter, once } from 'node:events';
import type { Step } from '../../../model/scenario.ts';
import { type Scenario, witnessIntent } from '../intents.ts';
import { converse, upToLast, witnessedFlow } from '../rounds.ts';
import type { Sending, Stage } from '../stage.ts';

const pollMilliseconds = 20;
const leastSettle = 50;

/** Sends a request, and cuts it once `until` resolves. `until` can ask whether the reply has come. */
async function cutShort(
  stage: Stage,
  role: string,
  sending: Sending,
  until: (answered: () => boolean) => Promise<unknown>,
): Promise<Step> {
  const stop = new AbortController();
  const events = new EventEmitter();
  const sent = once(events, 'sent');
  let answered = false;
  const step = stage.send(role, { ...sending, signal: stop.signal, onSent: () => void events.emit('sent') });
  const ended = Promise.allSettled([step]).then(() => (answered = true));
  try {
    await Promise.race([sent, ended]);
    await until(() => answered);
  } finally {
    stop.abort();
    await ended;
  }
  return step;
}

export const retries: Scenario<'retries'> = {
  intents: ({ call, ...entry }) => ({
    ...witnessIntent(entry),
    valid: { what: call, purpose: 'Write once, undisturbed' },
    'cut-early': { what: call, purpose: 'Write, and cut the stream while it runs' },
    'resend-early': { what: call, purpose: 'Send that write again at once, with the same key' },
    'cut-late': { what: call, purpose: 'Write, and lose the reply once it has had its effect' },
    'resend-late': { what: call, purpose: 'Send that write again, with the same key' },
  }),

  async run(stage, entry) {
    if (!(await stage.witnessIsQuiet(entry))) return;
    const valid = await witnessedFlow(stage, entry, 'valid');
    if (valid.step.ending !== 'complete' || valid.step.effect !== 1) return;
    const { milliseconds } = valid.step.exchange;

    // An early cut finds a key that is recorded too late. It may also stop the write, so a late one follows.
    for (const moment of ['early', 'late']) {
      const sending = await upToLast(stage, `cut-${moment}`, entry.answers, valid.rounds);
      if (!sending) return;
      await stage.witnessed(entry, async () => {
        const before = moment === 'late' ? await stage.count(entry) : null;
        await cutShort(stage, `cut-${moment}`, sending, async (answered) => {
          if (moment === 'early') return stage.wait(milliseconds / 3);
          while (!answered() && (await stage.count(entry)) === before) {
            await stage.wait(Math.max(pollMilliseconds, milliseconds / 10));
          }
        });
        const { step } = await converse(stage, `resend-${moment}`, entry.answers, sending);
        // The write that was cut may still be running.
        await stage.wait(milliseconds + leastSettle);
        return step;
      });
    }
  },
};

export const cancellations: Scenario<'cancellations'> = {
  intents: ({ call, ...entry }) => ({
    ...witnessIntent(entry),
    valid: { what: call, purpose: 'Let the slow call finish' },
    cancelled: { what: call, purpose: 'Start it again, and cancel it a third of the way through' },
    idle: { what: entry.witness, purpose: 'See whether the work has stopped' },
  }),

  async run(stage, entry) {
    if (!(await stage.witnessIsQuiet(entry))) return;
    const valid = await stage.witnessed(entry, () => stage.send('valid'));
    if (valid.ending !== 'complete' || !valid.effect) return;
    const { milliseconds } = valid.exchange;
    await stage.witnessed(entry, async () => {
      const sending = { params: { _meta: { progressToken: 'cancelled' } } };
      const step = await cutShort(stage, 'cancelled', sending, () => stage.wait(milliseconds / 3));
      await stage.wait(milliseconds + leastSettle);
      return step;
    });
    await stage.witnessed(entry, async () => {
      await stage.wait(milliseconds / 3);
      return stage.send('idle');
    });
  },
};
