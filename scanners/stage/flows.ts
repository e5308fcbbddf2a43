import { staged } from '../../knowledge/client-cases.ts';
import { at, type JsonObject, metaPrefix, objectOf, tasksExtension } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import { toolResult } from './offer.ts';

/** The exchanges that take several requests. Each gives a result, or nothing where the plain one is due. */

const question = {
  method: 'elicitation/create',
  params: {
    mode: 'form',
    message: 'This is a test, and either answer will do. Go on?',
    requestedSchema: { type: 'object', properties: { confirm: { type: 'boolean', default: true } } },
  },
};

function declared(params: Json | undefined, ...path: string[]): Json | undefined {
  return at(params, '_meta', `${metaPrefix}clientCapabilities`, ...path);
}

function takesForms(params: Json | undefined): boolean {
  const elicitation = objectOf(declared(params, 'elicitation'));
  return elicitation !== undefined && ('form' in elicitation || !('url' in elicitation));
}

/** Asks once for each name: first with a state, and then, of a client that answers forms, without one. */
export class InputFlow {
  readonly #rounds = new Map<string, { number: number; askedTwice: boolean }>();

  result(method: string, params: Json | undefined): JsonObject | undefined {
    if (!['tools/call', 'resources/read', 'prompts/get'].includes(method)) return undefined;
    const name = `${method} ${at(params, 'name') ?? at(params, 'uri')}`;
    const round = this.#rounds.get(name);
    if (!round) {
      const number = this.#rounds.size + 1;
      this.#rounds.set(name, { number, askedTwice: false });
      // A client that parses or trims this does not give it back the same.
      const requestState = `{ "round": ${number}.0, "é": "+/=" } `;
      return {
        resultType: 'input_required',
        requestState,
        ...(takesForms(params) && { inputRequests: { [`first-${number}`]: question } }),
      };
    }
    if (round.askedTwice || !at(params, 'inputResponses', `first-${round.number}`)) return undefined;
    round.askedTwice = true;
    return { resultType: 'input_required', inputRequests: { [`second-${round.number}`]: question } };
  }
}

const taskId = 'staged-task';
/** The question stays up for a poll after its answer, as it may on a real server. */
const leastShowings = 2;
const mostShowings = 12;

/** Turns the first call into a task that works, asks a question and completes. */
export class TaskFlow {
  #call: Json | undefined;
  #polls = 0;
  #isAnswered = false;
  #isCancelled = false;
  readonly #createdAt = new Date().toISOString();

  result(method: string, params: Json | undefined): JsonObject | undefined {
    if (method === 'tools/call' && this.#call === undefined && declared(params, 'extensions', tasksExtension)) {
      this.#call = params;
      return { resultType: 'task', ...this.#task('working') };
    }
    if (at(params, 'taskId') !== taskId) return undefined;
    if (method === 'tasks/get') return this.#poll();
    this.#isAnswered ||= method === 'tasks/update';
    this.#isCancelled ||= method === 'tasks/cancel';
    return method === 'tasks/update' || method === 'tasks/cancel' ? {} : undefined;
  }

  #poll(): JsonObject {
    const shown = this.#polls++ - 1;
    if (this.#isCancelled) return this.#task('cancelled');
    if (shown < 0) return this.#task('working');
    return takesForms(this.#call) && shown < (this.#isAnswered ? leastShowings : mostShowings)
      ? { ...this.#task('input_required'), inputRequests: { 'task-question': question } }
      : { ...this.#task('completed'), result: { resultType: 'complete', ...toolResult(this.#call) } };
  }

  #task(status: string): JsonObject {
    const createdAt = this.#createdAt;
    return {
      taskId,
      status,
      createdAt,
      lastUpdatedAt: createdAt,
      ttlMs: null,
      pollIntervalMs: staged.pollMilliseconds,
    };
  }
}
