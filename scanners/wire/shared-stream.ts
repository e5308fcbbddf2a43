import { at, isAnswer, metaPrefix, parseJson } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Pending } from './pending.ts';

const mostHeld = 100;

/** Hands what arrives on one stream (stdout, or the old SSE stream) to the requests that wait on it. */
export class SharedStream {
  #waiting: Pending[] = [];
  /** What came while nothing waited. It goes to the next request, so that the record is whole. */
  #held: string[] = [];
  /** Late answers to these must not be taken for another request's. */
  readonly #sentIds = new Set<string>();

  get waiting(): Pending[] {
    this.#waiting = this.#waiting.filter((pending) => !pending.ended);
    return this.#waiting;
  }

  add(pending: Pending): void {
    this.#waiting.push(pending);
    this.#sentIds.add(String(at(pending.request.body, 'id')));
    for (const text of this.#held.splice(0)) this.receive(text);
  }

  receive(text: string): void {
    const message = /^\s*\{/.test(text) ? parseJson(text.trim()) : undefined;
    const isMessage = message !== undefined && (isAnswer(message) || at(message, 'jsonrpc') !== undefined);
    const owner = isMessage ? this.#ownerOf(message) : undefined;
    if (isMessage && !owner && isAnswer(message) && this.#sentIds.has(String(message.id))) return;
    const pending = owner ?? this.waiting[0];
    if (!pending) {
      if (this.#held.length < mostHeld) this.#held.push(text);
      return;
    }
    pending.count(text.length);
    if (isMessage) pending.addMessage(message);
    else pending.addText(text);
    if (pending.answered) pending.end();
  }

  #ownerOf(message: Json): Pending | undefined {
    const id = isAnswer(message) ? message.id : at(message, 'params', '_meta', `${metaPrefix}subscriptionId`);
    const token = at(message, 'params', 'progressToken');
    return this.waiting.find(
      ({ request: { body } }) =>
        (id !== undefined && String(at(body, 'id')) === String(id)) ||
        (token !== undefined && at(body, 'params', '_meta', 'progressToken') === token),
    );
  }
}
