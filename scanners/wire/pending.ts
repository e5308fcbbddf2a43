import { isAnswer } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange, FailureCause } from '../../model/wire.ts';
import { limits, type WireRequest, type WireState } from './types.ts';

type Response = NonNullable<Exchange['response']>;

function isDeeperThan(value: Json, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/** A request that is waiting for its reply. It keeps the limits, on every transport, and ends exactly once. */
export class Pending {
  readonly exchange: Exchange;
  readonly done: Promise<Exchange>;
  ended = false;
  answered = false;
  /** Lets the transport free what the request holds. */
  onEnd: (() => void) | undefined;
  readonly #started = performance.now();
  readonly #cut = (): void => this.fail('cut', 'the request was cut short');
  readonly #cancel = (): void => (this.request.grace ? this.wait(this.request.grace) : this.#cut());
  #timer: NodeJS.Timeout | undefined;
  #resolve!: (exchange: Exchange) => void;
  #bytes = 0;
  #strayLines = 0;

  constructor(
    readonly request: WireRequest,
    readonly wire: WireState,
    sent: Omit<Exchange['request'], 'body'>,
  ) {
    const body = request.body ?? null;
    this.exchange = { id: request.id, request: { ...sent, body }, response: null, failure: null, milliseconds: 0 };
    this.done = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    wire.exchanges.push(this.exchange);
    if (!request.cleanUp) wire.waiting.add(this.#cancel);
    request.signal?.addEventListener('abort', this.#cut);
    if (request.signal?.aborted || (wire.signal.aborted && !request.cleanUp)) this.#cut();
    else this.wait(request.timeout ?? wire.timeout ?? limits.timeout);
  }

  get response(): Response {
    this.exchange.response ??= { status: null, headers: {}, messages: [], text: null };
    return this.exchange.response;
  }

  /** Starts the clock again. */
  wait(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.fail('timeout', 'no answer came in time'), milliseconds);
  }

  count(bytes: number): void {
    this.#bytes += bytes;
    this.wire.bytes += bytes;
    if (this.wire.bytes > limits.endpointBytes && !this.request.cleanUp) {
      this.fail('over-limit', `the replies add up to more than ${limits.endpointBytes >> 20} MiB`);
    }
    if (this.#bytes > limits.replyBytes) this.fail('over-limit', `the reply is over ${limits.replyBytes >> 20} MiB`);
  }

  addMessage(message: Json): void {
    if (this.ended) return;
    if (isDeeperThan(message, limits.nesting)) {
      this.fail('over-limit', `the reply is nested more than ${limits.nesting} levels deep`);
    } else if (this.response.messages.push(message) > limits.messages) {
      this.fail('over-limit', `the reply has more than ${limits.messages} messages`);
    } else {
      this.answered ||= isAnswer(message);
      if (this.request.onMessage?.(message)) this.end();
    }
  }

  addText(text: string): void {
    const kept = this.response.text;
    if (++this.#strayLines > limits.messages)
      this.fail('over-limit', `it wrote over ${limits.messages} lines that are no messages`);
    if (this.ended || (kept?.length ?? 0) >= limits.keptText) return;
    this.response.text = `${kept === null ? '' : `${kept}\n`}${text.slice(0, 2 * limits.keptText)}`;
  }

  fail(cause: FailureCause, failure: string): void {
    if (!this.ended && !this.answered) Object.assign(this.exchange, { cause, failure });
    this.end();
  }

  end(): void {
    if (this.ended) return;
    this.ended = true;
    clearTimeout(this.#timer);
    this.wire.waiting.delete(this.#cancel);
    this.request.signal?.removeEventListener('abort', this.#cut);
    this.exchange.milliseconds = Math.round(performance.now() - this.#started);
    this.onEnd?.();
    this.#resolve(this.exchange);
  }
}
