import { knowledgeDate, modernRevision } from '../knowledge/revisions.ts';
import { productName, productVersion } from '../model/product.ts';
import { dayOf, earliest, endOfDay, freshDays, isFresh, latest } from '../model/time.ts';
import type { Instant } from '../model/vocabulary.ts';
import { counted } from '../model/wording.ts';
import type { Report } from './report.ts';

/** When the sources were last scanned, the tests last run and traffic last seen. What people entered is no evidence. */
export function evidenceAge({ result, inUse, runs }: Report): {
  oldest: Instant | null;
  newest: Instant | null;
  stale: number;
} {
  const instants = [
    ...result.sources.flatMap(({ scan }) => (scan ? scan.lastAt : [])),
    ...runs.map(({ evidence }) => evidence.at),
    ...inUse.flatMap(({ traffic }) => latest(traffic.map(({ lastAt }) => lastAt)) ?? []),
  ];
  const stale = instants.filter((at) => !isFresh(at, result.asOf)).length;
  return { oldest: earliest(instants), newest: latest(instants), stale };
}

export function scopeText({ scope }: Report): string {
  const parts = Object.entries(scope).map(([name, value]) => `${name} ${value}`);
  return parts.length > 0 ? `Narrowed to ${parts.join(', ')}` : 'The whole register';
}

export function asOfText({ result: { asOf } }: Report): string {
  const day = dayOf(asOf);
  return asOf === endOfDay(day) ? `${day}, end of day UTC` : `${day}, ${asOf.slice(11, 16)} UTC`;
}

/** What every report says of itself. */
export function aboutReport(report: Report): [label: string, value: string][] {
  return [
    ['As of', asOfText(report)],
    ['Scope', scopeText(report)],
    ['Evidence', ageText(report)],
    ['Made with', `${productName} ${productVersion}, with knowledge of MCP ${modernRevision} dated ${knowledgeDate}`],
  ];
}

function ageText(report: Report): string {
  const { oldest, newest, stale } = evidenceAge(report);
  if (!oldest || !newest) return 'None: nothing had been scanned, probed or seen in traffic';
  const days = (Date.parse(dayOf(report.result.asOf)) - Date.parse(dayOf(oldest))) / 86_400_000;
  const span = dayOf(oldest) === dayOf(newest) ? `on ${dayOf(oldest)}` : `from ${dayOf(oldest)} to ${dayOf(newest)}`;
  const outOfDate = stale > 0 ? `, with ${counted(stale, 'item')} past the limit of ${freshDays} days` : '';
  return `Gathered ${span}; the oldest is ${days > 0 ? counted(days, 'day') : 'under a day'} old${outOfDate}`;
}
