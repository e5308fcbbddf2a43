import { contentOf, payloadOf } from '../../model/copies.ts';
import { errorOf, parseJson } from '../../model/reply.ts';
import { paramsOf, type Step } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';

const shortestMarker = 6;
/** Fewer differing characters than this can be found by trying them all. */
const fewestRandomCharacters = 5;
const fewestRandomDigits = 8;

/** Every text and number in a value, also within text that holds JSON. */
export function leavesOf(value: Json | undefined): string[] {
  if (value === undefined || value === null || typeof value === 'boolean') return [];
  if (typeof value === 'object') return Object.values(value).flatMap(leavesOf);
  const inner = typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
  return inner === undefined ? [String(value)] : leavesOf(inner);
}

/** Whether two results differ only in the arguments that they repeat, and in numbers, times and ids. */
export function looksAlike(one: Step, other: Step): boolean {
  const sent = [one, other]
    .flatMap((step) => leavesOf(paramsOf(step).arguments).filter(Boolean))
    .sort((left, right) => right.length - left.length);
  const shapeOf = (step: Step): string =>
    sent.reduce((text, leaf) => text.replaceAll(leaf, '0'), contentOf(step)).replace(/[\w.+-]+/g, withoutDigits);
  return shapeOf(one) === shapeOf(other);
}

function withoutDigits(word: string): string {
  return /\d/.test(word) ? '0' : word;
}

/** Whether `reply` holds text of the owner's result that its caller neither sent nor gets in a result of its own. */
export function leaks(reply: Step, owners: Step | undefined, own: Step | undefined): boolean {
  const known = JSON.stringify([payloadOf(own), reply.exchange.request.body]);
  const told = JSON.stringify([payloadOf(reply), errorOf(reply.exchange)]);
  const isMarker = (leaf: string): boolean =>
    leaf.length >= shortestMarker && !/^\d{4}-\d\d-\d\d/.test(leaf) && !known.includes(leaf);
  return leavesOf(payloadOf(owners)).some((leaf) => isMarker(leaf) && told.includes(leaf));
}

/** Whether ids made one after another differ so little that the next could be guessed. */
export function looksSequential(ids: readonly string[]): boolean {
  return ids.slice(1).some((id, index) => {
    const earlier = ids[index] as string;
    if (id === earlier) return false;
    let [from, fromEnd] = [0, 0];
    while (id[from] === earlier[from]) from++;
    while (from + fromEnd < id.length && id.at(-1 - fromEnd) === earlier.at(-1 - fromEnd)) fromEnd++;
    const differing = id.slice(from, id.length - fromEnd);
    return differing.length < (/^\d+$/.test(differing) ? fewestRandomDigits : fewestRandomCharacters);
  });
}
