import type { Plan } from '../../model/plan.ts';
import { at } from '../../model/reply.ts';
import { resultIn, type Step } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { hasSecond, type Intents } from './intents.ts';
import type { Run } from './run.ts';
import { Stage } from './stage.ts';

const mostPages = 100;
const lists = ['tools', 'resources', 'prompts'];

export function openingIntents(plan: Plan): Intents {
  const intents: Intents = {
    discover: { what: 'server/discover', purpose: 'Find what the server offers' },
    tools: { what: 'tools/list', purpose: "Check the plan against the server's tools" },
    anonymous: { what: 'tools/list', who: 'anonymous', purpose: 'See whether a login is needed' },
  };
  for (const list of hasSecond(plan) ? lists : []) {
    const what = `${list}/list`;
    intents[`first-${list}`] = { what, purpose: 'List, before and after the second identity' };
    intents[`second-${list}`] = { what, who: 'second', purpose: 'List, to see whether it differs' };
  }
  intents['first-again'] = { what: 'server/discover', purpose: 'At the end, see that its credentials still hold' };
  intents['second-again'] = hasSecond(plan) && { ...intents['first-again'], who: 'second' };
  return intents;
}

/** The requests around the scenarios. None of them runs a tool. */
export class Opening {
  readonly #stage: Stage;

  constructor(run: Run) {
    this.#stage = new Stage(run, 'opening', openingIntents(run.plan), { steps: run.opening });
  }

  /** Gives the step that failed, if one did. */
  async discover(): Promise<Step | undefined> {
    const discovered = await this.#stage.send('discover');
    if (discovered.ending !== 'complete') return discovered;
    let cursor: Json | undefined;
    for (let page = 0; page < mostPages && this.#offers('tools'); page++) {
      const step = await this.#stage.send('tools', { params: cursor === undefined ? {} : { cursor } });
      if (step.ending !== 'complete') return step;
      cursor = resultIn(step).nextCursor;
      if (typeof cursor !== 'string') break;
    }
    return undefined;
  }

  async compareIdentities(): Promise<void> {
    const stage = this.#stage;
    if (stage.run.isHttp) await stage.send('anonymous');
    for (const list of lists.filter((each) => stage.has(`first-${each}`) && this.#offers(each))) {
      // Twice in a row, so that what differs between two replicas is not put down to the identity.
      for (const who of ['first', 'first', 'second', 'first']) await stage.send(`${who}-${list}`);
    }
  }

  /** A 401 is a refusal only if the token outlived the run. Otherwise it may just have expired on the way. */
  async confirmIdentities(): Promise<void> {
    for (const role of ['first-again', 'second-again'].filter((each) => this.#stage.has(each))) {
      const last = await this.#stage.send(role);
      if (last.ending === 'complete') continue;
      for (const step of this.#stage.run.steps) {
        if (step.ending === 'denied' && step.call.who === last.call.who) step.ending = 'blocked';
      }
    }
  }

  #offers(list: string): boolean {
    return at(resultIn(this.#stage.run.opening[0]), 'capabilities', list) !== undefined;
  }
}
