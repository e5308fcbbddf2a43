import { UserError } from '../../model/errors.ts';

const fileMegabytes = 64;
export const fileLimit = fileMegabytes * 1024 * 1024;
export const nestingLimit = 100;

export function requireReadableSize(bytes: number): void {
  if (bytes > fileLimit) throw new UserError(`it is larger than the limit of ${fileMegabytes} MB`);
}

export function tooDeep(): UserError {
  return new UserError(`it is nested more than ${nestingLimit} levels deep`);
}

/** A parser's own message may quote the file, which may hold secrets: this one never does. */
export function invalid(format: string, line: number | undefined, cause?: string): UserError {
  return new UserError(`it is not valid ${format}${line ? ` at line ${line}` : ''}${cause ? ` (${cause})` : ''}`);
}

/** Makes parsed data safe to walk by recursion. */
export function withinNesting<Value>(value: Value, depth = 0): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= nestingLimit) throw tooDeep();
  for (const key in value) withinNesting(value[key], depth + 1);
  return value;
}
