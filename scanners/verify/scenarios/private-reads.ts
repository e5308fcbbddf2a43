import { isCopyOf, isReplayed } from '../../../model/copies.ts';
import { resultIn, stepsAs } from '../../../model/scenario.ts';
import { hasSecond, type Scenario } from '../intents.ts';

const longestLifetime = 5000;
const margin = 100;

export const privateReads: Scenario<'privateReads'> = {
  intents({ resource }, plan) {
    if (!hasSecond(plan)) return {};
    const what = { resource };
    const via = plan.gateway ? { name: 'gateway', url: plan.gateway } : undefined;
    return {
      fill: { what, via, purpose: 'Read it twice, so that a cache would keep it' },
      copy: { what, via, who: 'second', purpose: 'Send the very same request' },
      anonymous: { what, via, who: 'anonymous', purpose: 'Send it without credentials' },
      first: { what, purpose: 'Read it, before and after the second identity' },
      second: { what, who: 'second', purpose: 'Read it, with a request of its own' },
    };
  },

  async run(stage, { marker }) {
    if (!stage.has('fill')) return;
    if (stage.run.isHttp) {
      // The same bytes each time, as a cache may key on the whole body.
      const message = stage.message('fill');
      for (const role of ['fill', 'fill', 'copy', 'anonymous']) await stage.send(role, {}, message);
    }
    for (const role of ['first', 'first']) await stage.send(role);
    const second = await stage.send('second');
    await stage.send('first');

    // Equal copies are either equal data or a cache's doing. Once the copy has expired, the two can be told apart.
    const { ttlMs } = resultIn(second);
    if (marker || isReplayed(second) || typeof ttlMs !== 'number' || ttlMs > longestLifetime) return;
    if (!isCopyOf(stepsAs(stage.trial.steps, 'first'), second)) return;
    for (const role of ['second', 'first']) {
      await stage.wait(ttlMs + margin);
      await stage.send(role);
    }
  },
};
