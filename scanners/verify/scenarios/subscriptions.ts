import type { JsonObject } from '../../../model/reply.ts';
import type { Scenario } from '../intents.ts';
import { listen } from '../listen.ts';
import { filled } from '../placeholders.ts';

function listsChanged(names: readonly string[]): JsonObject {
  return Object.fromEntries(names.map((name) => [`${name}ListChanged`, true]));
}

const lists = ['tools', 'prompts', 'resources'];

export const subscriptions: Scenario<'subscriptions'> = {
  intents: ({ trigger, resource, list }) => ({
    wanted: { what: 'subscriptions/listen', purpose: `Listen for changes to ${resource ?? `the list of ${list}`}` },
    unwanted: { what: 'subscriptions/listen', purpose: 'Listen for other changes' },
    trigger: { what: trigger, purpose: 'Cause the change' },
  }),

  async run(stage, { resource, list = '' }) {
    const filter = resource ? { resourceSubscriptions: [filled(resource, stage.run.values)] } : listsChanged([list]);
    const wanted = await listen(stage, 'wanted', filter);
    const unwanted = await listen(stage, 'unwanted', listsChanged(lists.filter((name) => name !== list)));
    if ((await stage.send('trigger')).ending === 'complete') await wanted.heard();
    await Promise.all([wanted.close(), unwanted.close()]);
  },
};

export const progress: Scenario<'progress'> = {
  intents: ({ call }) => ({
    listen: { what: 'subscriptions/listen', purpose: 'Listen, to see that no progress comes this way' },
    call: { what: call, purpose: 'Call twice at once, with different progress tokens' },
  }),

  async run(stage) {
    const stream = await listen(stage, 'listen', listsChanged(lists));
    await Promise.all(
      ['one', 'two'].map((progressToken) => stage.send('call', { params: { _meta: { progressToken } } })),
    );
    await stream.close();
  },
};
