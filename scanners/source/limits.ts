import { UserError } from '../../model/errors.ts';

const megabytes = 4;
export const sourceLimit = megabytes * 2 ** 20;

/** A JSON or XML file above this size is data, such as a recording, and not configuration. */
export const dataSize = 2 ** 20;

export function tooLarge(): UserError {
  return new UserError(`it is larger than the limit of ${megabytes} MB for source code`);
}

/** Each of these costs a look at the rest of the file, so their number is bounded. */
const most = { imports: 2000, 'calls or settings of one kind': 500, 'routing or alert rules': 2000 };

export function limited<Item>(items: Iterable<Item>, kind: keyof typeof most): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    if (kept.push(item) > most[kind]) throw new UserError(`it has more than ${most[kind]} ${kind}`);
  }
  return kept;
}
