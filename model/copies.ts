import { answerOf, at } from './reply.ts';
import { resultIn, type Step } from './scenario.ts';
import type { Json } from './vocabulary.ts';

/** What a result says, without the protocol's own fields. */
export function payloadOf(step: Step | undefined): Json {
  const { _meta, ttlMs, cacheScope, resultType, nextCursor, ...payload } = resultIn(step);
  return payload;
}

/** Lists are compared as sets. */
export function contentOf(step: Step | undefined): string {
  const values = Object.values(payloadOf(step) ?? {}).flat();
  return values
    .map((value) => JSON.stringify(value))
    .sort()
    .join();
}

function wordsIn(step: Step): Set<string> {
  return new Set(contentOf(step).match(/[\p{L}\p{N}.:_+-]+/gu));
}

/** Whether `other` is what the owner's reads gave, leaving aside what changes between them, such as a time. */
export function isCopyOf(owners: readonly Step[], other: Step): boolean {
  const contents = new Set(owners.map(contentOf));
  if (contents.size <= 1) return contents.has(contentOf(other));
  const [first = [], ...later] = owners.map(wordsIn);
  const others = wordsIn(other);
  return [...first].every((word) => others.has(word) || later.some((words) => !words.has(word)));
}

/** A cache that replays another request's answer gives itself away by the id. */
export function isReplayed({ exchange }: Step): boolean {
  return answerOf(exchange)?.id !== at(exchange.request.body, 'id');
}
