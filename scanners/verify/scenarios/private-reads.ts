import { hasSecond, type Scenario } from '../intents.ts';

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

  async run(stage) {
    if (!stage.has('fill')) return;
    if (stage.run.isHttp) {
      // The same bytes each time, as a cache may key on the whole body.
      const message = stage.message('fill');
      for (const role of ['fill', 'fill', 'copy', 'anonymous']) await stage.send(role, {}, message);
    }
    for (const role of ['first', 'second', 'first']) await stage.send(role);
  },
};
