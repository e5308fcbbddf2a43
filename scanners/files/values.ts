/** Reads parsed files, whose shape nobody has checked. A value of the wrong type counts as absent. */
import { isRecord } from '../../model/lists.ts';

export function valueAt(value: unknown, ...keys: string[]): unknown {
  let found = value;
  for (const key of keys) found = isRecord(found) && Object.hasOwn(found, key) ? found[key] : undefined;
  return found;
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

export function recordAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = valueAt(value, ...keys);
  return isRecord(found) ? found : {};
}

export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  return Object.entries(recordAt(value, ...keys));
}

/** A single value counts as a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys) ?? [];
  return Array.isArray(found) ? found : [found];
}

export function textsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === 'string');
}
