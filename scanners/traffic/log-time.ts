const iso = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
const zone = /(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$/i;
const commonLog = /^\[?(\d\d?)\/([a-z]{3})\/(\d{4}):(\S+ [+-]\d{4})\]?$/i;

/** ISO 8601 (UTC where it has no zone), the common log format, or a count since 1970. NaN for anything else. */
export function timeOf(value: unknown): number {
  if (typeof value === 'number') return sinceEpoch(value);
  if (typeof value !== 'string') return Number.NaN;
  if (iso.test(value)) {
    if (value.endsWith('Z')) return Date.parse(value);
    return Date.parse((zone.test(value) ? value : `${value}Z`).replace(',', '.'));
  }
  const count = Number(value);
  if (!Number.isNaN(count)) return sinceEpoch(count);
  return commonLog.test(value) ? Date.parse(value.replace(commonLog, '$1 $2 $3 $4')) : Number.NaN;
}

/** Seconds, milliseconds, microseconds and nanoseconds are each a thousand times apart. */
function sinceEpoch(count: number): number {
  return Math.round(count < 1e11 ? count * 1e3 : count < 1e14 ? count : count < 1e17 ? count / 1e3 : count / 1e6);
}
