import { UserError } from './errors.ts';
import type { Day } from './vocabulary.ts';

const months = 'january february march april may june july august september october november december'.split(' ');
const weekday = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/;
const timeOfDay = /(t|,?\s+)\d{1,2}:\d{2}(:\d{2}(\.\d+)?)?\s*([ap]m)?\s*(z|utc|[+-]\d{2}(:?\d{2})?)?$/;

/** Reads a date as people type it. One that could mean two days is refused, never guessed. */
export function parseDay(text: string): Day {
  const shown = `"${text.trim().slice(0, 60)}"`;
  const readings = new Set(text.length > 100 ? [] : readingsOf(text).flatMap((parts) => dayFrom(...parts) ?? []));
  const [day, other] = readings;
  if (day && other) throw new UserError(`The date ${shown} could be ${day} or ${other}: write it as YYYY-MM-DD.`);
  if (!day)
    throw new UserError(`${shown} is not a date with a day, a month and a four-digit year, such as 2027-03-31.`);
  return day;
}

type Parts = [year: string, month: string, day: string];

function readingsOf(text: string): Parts[] {
  const bare = text.normalize('NFKC').trim().toLowerCase().replace(weekday, '').replace(timeOfDay, '');
  const words = bare
    .replace(/^(\d{4})(\d{2})(\d{2})$/, '$1-$2-$3')
    .replace(/(\d)(st|nd|rd|th)\b/, '$1')
    .split(/[\s,./\p{Pd}年月日]+/u)
    .filter((word) => word !== '' && word !== 'of');
  const [first = '', second = '', third = ''] = words;
  if (words.length !== 3) return [];
  if (/^\d{4}$/.test(first)) return [[first, second, third]];
  return [
    [third, second, first],
    [third, first, second],
  ];
}

export function dayFrom(year: string, month: string, day: string): Day | null {
  const number = /^\d{1,2}$/.test(month)
    ? month
    : String(months.findIndex((name) => month.length > 2 && name.startsWith(month)) + 1);
  if (!/^[12]\d{3}$/.test(year) || !/^\d{1,2}$/.test(day)) return null;
  const written = `${year}-${number.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const time = Date.parse(written);
  // Date.parse rolls 30 February over into March.
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(written) ? written : null;
}
