import { EventEmitter, once } from 'node:events';
import { at, type JsonObject } from '../../model/reply.ts';
import type { Step } from '../../model/scenario.ts';
import type { Stage } from './stage.ts';

const acknowledgement = 'notifications/subscriptions/acknowledged';
/** How long a stream gets to acknowledge, and a notice to arrive. */
const patience = 2000;
/** A notice that goes to the wrong stream comes with the right one, or just behind it. */
const strayMilliseconds = 60;

export interface Listen {
  /** Waits for the first notice, for a while. */
  heard(): Promise<void>;
  close(): Promise<Step>;
}

function within(done: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, patience);
    const end = (): void => resolve(clearTimeout(timer));
    done.then(end, end);
  });
}

/** Opens a `subscriptions/listen` stream, and returns once it is acknowledged or refused. */
export async function listen(
  stage: Stage,
  role: string,
  notifications: JsonObject,
  capabilities?: JsonObject,
): Promise<Listen> {
  const stop = new AbortController();
  const events = new EventEmitter();
  const [acknowledged, noticed] = [once(events, 'acknowledged'), once(events, 'noticed')];
  const ended = stage.send(role, {
    params: { notifications },
    capabilities,
    signal: stop.signal,
    onMessage: (message) => void events.emit(at(message, 'method') === acknowledgement ? 'acknowledged' : 'noticed'),
  });
  await within(Promise.race([acknowledged, ended]));
  return {
    heard: () => within(Promise.race([noticed, ended])),
    async close(): Promise<Step> {
      await stage.wait(strayMilliseconds);
      stop.abort();
      return ended;
    },
  };
}
