import { randomInt } from 'node:crypto';
import { varied } from '../../../model/plan.ts';
import { pointAt, resultIn, stepsAs } from '../../../model/scenario.ts';
import type { Json } from '../../../model/vocabulary.ts';
import { hasSecond, replicaIntents, type Scenario } from '../intents.ts';

/** With the kept one, enough to reach every replica of a small round-robin pool. */
const newConnections = 3;
const ghostDigits = 10;

/** Has the shape of a real handle, and is too random to be anybody's. */
function ghostOf(handle: Json): Json {
  if (typeof handle === 'number') return randomInt(2 ** 40, 2 ** 47);
  const digits = Array.from({ length: ghostDigits }, () => randomInt(10)).join('');
  const text = String(handle);
  return (text.length >= 2 * ghostDigits ? text.slice(0, -ghostDigits) : text) + digits;
}

export const handles: Scenario<'handles'> = {
  intents({ create, use, expiry, shared }, plan) {
    const borrows = hasSecond(plan) && !shared;
    const expires = typeof expiry === 'object' && expiry;
    return {
      create: { what: create, purpose: 'Make a handle (three times, to compare them)' },
      use: { what: use, purpose: 'Use it on the same connection, then on new ones' },
      ...replicaIntents(plan, use, 'Use it on this replica'),
      'second-create': borrows && { what: create, who: 'second', purpose: 'Make a handle of its own' },
      'second-use': borrows && { what: use, who: 'second', purpose: 'Use its own handle' },
      borrow: borrows && { what: use, who: 'second', purpose: "Use the first identity's handle" },
      still: { what: use, purpose: 'Use it once more' },
      'after-borrow': borrows && {
        what: use,
        purpose: 'Only if that fails: use a new one that the second identity tried',
      },
      ghost: { what: use, purpose: 'Use a handle that was never made' },
      'create-short': expires && { what: varied(create, expires), purpose: 'Make a handle and let it expire' },
      expired: expires && { what: use, purpose: 'Use the expired handle' },
    };
  },

  async run(stage, { at: pointer, expiry }) {
    const make = async (role: string): Promise<Json | undefined> => {
      const step = await stage.send(role, { connection: 'kept' });
      const handle = step.ending === 'complete' ? pointAt(resultIn(step), pointer) : undefined;
      if (typeof handle === 'number' || (typeof handle === 'string' && handle !== '')) return handle;
      if (step.ending === 'complete') stage.stop(`The pointer ${pointer} finds no handle in the result.`);
      return undefined;
    };
    const handle = await make('create');
    if (handle === undefined) return;
    await stage.send('use', { handle, connection: 'kept' });
    for (let count = 0; count < newConnections; count++) await stage.send('use', { handle, connection: 'new' });
    for (const role of stage.replicaRoles()) await stage.send(role, { handle });

    const own = stage.has('borrow') ? await make('second-create') : undefined;
    if (own !== undefined) await stage.send('second-use', { handle: own, connection: 'kept' });
    if (stage.has('borrow')) for (const _ of [1, 2]) await stage.send('borrow', { handle });
    const hasWorked = stepsAs(stage.trial.steps, 'use').every(({ ending }) => ending === 'complete');
    const still = await stage.send('still', { handle, connection: 'kept' });
    // A new handle tells one that the borrower spoiled from one that was merely used up.
    const fresh = hasWorked && still.ending !== 'complete' && stage.has('borrow') ? await make('create') : undefined;
    if (fresh !== undefined) {
      await stage.send('borrow', { handle: fresh });
      await stage.send('after-borrow', { handle: fresh, connection: 'kept' });
    }
    await stage.send('ghost', { handle: ghostOf(handle) });
    for (const _ of [1, 2]) await make('create');

    if (typeof expiry !== 'object') return;
    const short = await make('create-short');
    if (short === undefined) return;
    await stage.wait(expiry.afterSeconds * 1000);
    await stage.send('expired', { handle: short, connection: 'kept' });
  },
};
