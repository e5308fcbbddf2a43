import { varied } from '../../../model/plan.ts';
import { type JsonObject, objectOf } from '../../../model/reply.ts';
import { hasSecond, type Scenario, witnessIntent } from '../intents.ts';
import { converse, elicitation, upToLast, witnessedFlow } from '../rounds.ts';
import type { Sending } from '../stage.ts';

/** Changes one character near `share` of the way along: never the last of a Base64 run, which may be padding. */
export function tampered(state: string, share: number): string {
  const from = Math.floor(state.length * share);
  const offset = state.slice(from).search(/[a-z\d](?=[\w+/-])/i);
  const index = offset === -1 ? from : from + offset;
  const old = state[index] ?? '';
  const [usual, other] = /\d/.test(old) ? '12' : 'ab';
  return state.slice(0, index) + (old.toLowerCase() === usual ? other : usual) + state.slice(index + 1);
}

function answeredWith(params: JsonObject, action: string): JsonObject {
  const responses = Object.entries(objectOf(params.inputResponses) ?? {});
  return {
    inputResponses: Object.fromEntries(
      responses.map(([key, each]) => [key, objectOf(each)?.action ? { action } : each]),
    ),
  };
}

export const inputs: Scenario<'inputs'> = {
  intents({ call, other, expiry, ...entry }, plan) {
    const second = hasSecond(plan);
    const ask = (purpose: string): { what: typeof call; purpose: string } => ({ what: call, purpose });
    return {
      ...witnessIntent(entry),
      valid: ask('Call, and answer on a new connection'),
      'same-connection': ask('Only if that fails: call and answer on one connection'),
      undeclared: ask('Call without declaring any capability'),
      'form-only': ask('Call, declaring forms only'),
      features: ask('Call, declaring roots and sampling too'),
      ask: ask('Call, to get a fresh request for input'),
      replay: ask('Send the valid answer a second time'),
      tamper: !entry.harmlessState && ask('Answer, with one character of the state changed'),
      'second-ask': second && { ...ask('Call, to get a request of its own'), who: 'second' },
      borrow: second && { ...ask("Answer with the first identity's state"), who: 'second' },
      'other-ask': other && { what: varied(call, other), purpose: 'Call, to see that this too needs input' },
      other: other && { what: varied(call, other), purpose: "Send this with the first call's approval" },
      'ask-short': expiry && { what: varied(call, expiry), purpose: 'Call, and let the state expire' },
      expired: expiry && { what: varied(call, expiry), purpose: 'Answer with the expired state' },
      missing: ask('Send the state without any answer'),
      decline: ask('Decline'),
      cancel: ask('Cancel'),
      'extra-key': ask('Answer, and add a key that was not asked for'),
    };
  },

  async run(stage, entry) {
    if (!(await stage.witnessIsQuiet(entry))) return;
    const capabilities = {
      ...elicitation,
      ...Object.fromEntries((entry.capabilities ?? []).map((name) => [name, {}])),
    };
    const valid = await witnessedFlow(stage, entry, 'valid', { capabilities });
    if (valid.rounds === 1 && valid.step.ending !== 'input-required') return;
    await stage.send('undeclared');
    await stage.send('form-only', { capabilities: { elicitation: {} } });
    await stage.send('features', { capabilities: { ...elicitation, roots: {}, sampling: {} } });
    if (valid.step.ending !== 'complete' && valid.step.ending !== 'task') {
      if (!stage.trial.problem)
        await converse(stage, 'same-connection', entry.answers, { capabilities, connection: 'kept' });
      return;
    }
    await stage.witnessed(entry, () => stage.send('replay', valid.sending));

    const approach = (role: string): Promise<Sending | undefined> =>
      upToLast(stage, role, entry.answers, valid.rounds, { capabilities });
    /** Sends the last request of a fresh flow, changed in one way. */
    const attempt = async (
      role: string,
      change?: (params: JsonObject) => JsonObject,
      fresh = approach('ask'),
    ): Promise<void> => {
      const sending = await fresh;
      if (!sending?.params) return;
      const params = { ...sending.params, ...change?.(sending.params) };
      await stage.witnessed(entry, () => stage.send(role, { ...sending, params }));
    };

    const hasState = typeof valid.sending.params?.requestState === 'string';
    // A change at one place may only break the encoding, which proves nothing about a signature.
    for (const share of hasState && stage.has('tamper') ? [0.5, 0.35, 0.65] : []) {
      await attempt('tamper', ({ requestState }) => ({ requestState: tampered(String(requestState), share) }));
    }
    if (hasState && stage.has('borrow')) {
      await stage.send('second-ask', { capabilities });
      await attempt('borrow');
    }
    if (stage.has('other')) {
      await stage.send('other-ask', { capabilities });
      await attempt('other');
    }
    await attempt('missing', () => ({ inputResponses: {} }));
    for (const action of ['decline', 'cancel']) await attempt(action, (params) => answeredWith(params, action));
    await attempt('extra-key', ({ inputResponses }) => ({
      inputResponses: { ...objectOf(inputResponses), 'not-asked-for': { action: 'accept', content: {} } },
    }));
    if (hasState && entry.expiry) {
      const short = await approach('ask-short');
      await stage.wait(entry.expiry.afterSeconds * 1000);
      await attempt('expired', undefined, Promise.resolve(short));
    }
  },
};
