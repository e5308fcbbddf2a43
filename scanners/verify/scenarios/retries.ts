import { EventEmitter, once } from 'node:events';
import { roundTripIn, type Step } from '../../../model/scenario.ts';
import { replicaIntents, type Scenario, witnessIntent } from '../intents.ts';
import { converse, upToLast, witnessedFlow } from '../rounds.ts';
import type { Sending, Stage, Witnessed } from '../stage.ts';

const pollMilliseconds = 20;
const leastSettle = 50;
const longestLag = 2000;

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

/** A queued write lands after its reply. Waits for it, notes its effect, and gives the time that it took. */
async function lagOf(stage: Stage, entry: Witnessed, write: Step, before: number | null): Promise<number> {
  const began = performance.now();
  for (let pause = pollMilliseconds; write.effect === 0 && pause < longestLag; pause *= 2) {
    await stage.wait(pause);
    const count = await stage.count(entry);
    write.effect = count === null || before === null ? null : count - before;
  }
  return performance.now() - began;
}

export const retries: Scenario<'retries'> = {
  intents: ({ call, ...entry }, plan) => ({
    ...witnessIntent(entry),
    valid: { what: call, purpose: 'Write once, undisturbed' },
    'cut-early': { what: call, purpose: 'Write, and cut the stream while it runs' },
    'resend-early': { what: call, purpose: 'Send that write again at once, with the same key' },
    'cut-late': { what: call, purpose: 'Write, and lose the reply once it has had its effect' },
    'resend-late': { what: call, purpose: 'Send that write again, with the same key' },
    ...replicaIntents(plan, call, 'Send it to this replica too'),
  }),

  async run(stage, entry) {
    if (!(await stage.witnessIsQuiet(entry))) return;
    const atFirst = await stage.count(entry);
    const valid = await witnessedFlow(stage, entry, 'valid');
    if (valid.step.ending !== 'complete') return;
    const lag = await lagOf(stage, entry, valid.step, atFirst);
    if (valid.step.effect !== 1) return;
    const { milliseconds } = valid.step.exchange;
    const working = milliseconds - roundTripIn(stage.trial.steps);

    // An early cut finds a key that is recorded too late. It may also stop the write, so a late one follows.
    for (const moment of ['early', 'late']) {
      const sending = await upToLast(stage, `cut-${moment}`, entry.answers, valid.rounds);
      if (!sending) return;
      const before = await stage.count(entry);
      const resent = await stage.witnessed(entry, async () => {
        await cutShort(stage, `cut-${moment}`, sending, async (answered) => {
          if (moment === 'early') return stage.wait(working / 3);
          while (!answered() && (await stage.count(entry)) === before) {
            await stage.wait(Math.max(pollMilliseconds, milliseconds / 10));
          }
        });
        const resend = async (role: string): Promise<Step> =>
          (await converse(stage, role, entry.answers, sending)).step;
        // The write that was cut may still be running.
        const settle = (): Promise<void> => stage.wait(milliseconds + 2 * lag + leastSettle);
        await resend(`resend-${moment}`);
        await settle();
        // By now "in progress" is no answer, a key may be forgotten, and round-robin leads to another replica.
        const step = await resend(`resend-${moment}`);
        for (const role of moment === 'late' ? stage.replicaRoles() : []) await resend(role);
        await settle();
        return step;
      });
      await lagOf(stage, entry, resent, before);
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
      const working = milliseconds - roundTripIn(stage.trial.steps);
      const step = await cutShort(stage, 'cancelled', sending, () => stage.wait(working / 3));
      await stage.wait(milliseconds + leastSettle);
      return step;
    });
    await stage.witnessed(entry, async () => {
      // The second call may run slower than the first.
      await stage.wait(milliseconds);
      return stage.send('idle');
    });
  },
};
