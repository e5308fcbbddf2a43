import type { Json } from '../../model/vocabulary.ts';
import { reference } from '../secrets/redact-shapes.ts';

/** Filled in by the run. Every other reference names a variable or a stored credential. */
export const placeholders = ['${handle}', '${unique}', '${secret}'];

/** By the whole text of each reference, such as `${env:TOKEN}`. */
export type Values = Readonly<Record<string, Json>>;

/** A text that is one reference takes that value's type. A value is never expanded again. */
export function filled<Value extends Json>(value: Value, values: Values): Value {
  if (typeof value === 'string') {
    if (value.startsWith('${') && value in values) return values[value] as Value;
    return value.replace(reference, (whole) => String(values[whole] ?? whole)) as Value;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => filled(item, values)) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, filled(item, values)])) as Value;
}
