import { decisionWording, subjectsOf } from '../../audit/decision-words.ts';
import { isInUse } from '../../audit/in-use.ts';
import { UserError } from '../../model/errors.ts';
import { parseDay } from '../../model/parse-day.ts';
import type { ReportChoice } from '../../model/report.ts';
import { dayOf, endOfDay } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';
import type { Report } from '../../reports/report.ts';
import type { Context } from '../context.ts';
import { compare } from './compare.ts';
import { runsOf, unexaminedIn } from './coverage.ts';
import { narrow, scopeIn } from './narrow.ts';

/** The end of a past day. Undefined for today, which has not ended. */
export function pastInstant(ctx: Context, typed: string | undefined): Instant | undefined {
  const today = dayOf(ctx.now());
  const day = typed === undefined ? today : parseDay(typed);
  if (day > today) throw new UserError(`${day} is in the future: today is ${today} in UTC.`);
  return day === today ? undefined : endOfDay(day);
}

export function buildReport(ctx: Context, choice: ReportChoice): Report {
  const asOf = pastInstant(ctx, choice.asOf);
  const since = choice.since === undefined ? undefined : endOfDay(parseDay(choice.since));
  const whole = ctx.result(asOf);
  if (since && dayOf(since) >= dayOf(whole.asOf))
    throw new UserError(`The day to compare with, ${dayOf(since)}, is not before the report's, ${dayOf(whole.asOf)}.`);
  const scope = scopeIn(whole, choice);
  const result = narrow(whole, scope);
  const inUse = result.components.filter(isInUse);
  return {
    result,
    whole,
    scope,
    inUse,
    runs: inUse.flatMap((component) => runsOf(component, result.asOf)),
    unexamined: unexaminedIn(inUse, result.sources, result.asOf),
    comparison: since ? compare(ctx.result(since), whole, scope) : null,
    exchanges: (observation) => ctx.store.observations.exchanges(observation),
    decisions() {
      const { decisions } = ctx.records(asOf);
      const sentenceOf = decisionWording(whole.components, decisions);
      const subjects = new Set([
        ...result.components.flatMap(({ aliases }) => aliases),
        ...result.slices.map(({ id }) => id),
      ]);
      return decisions
        .filter((decision) => result === whole || subjectsOf(decision).some((subject) => subjects.has(subject)))
        .map((decision) => ({ ...decision, sentence: sentenceOf(decision) }));
    },
  };
}
