import { z } from 'zod';
import { messageOf, UserError } from '../../model/errors.ts';
import { parseDay } from '../../model/parse-day.ts';
import { riskLevels } from '../../model/rollout.ts';
import { dayOf } from '../../model/time.ts';
import type { Day } from '../../model/vocabulary.ts';
import { redactLink, redactText } from '../../scanners/secrets/redact.ts';
import type { Context } from '../context.ts';

/** The fields of decisions, the same in the app and in the estate file. */

export const needed = (message: string, redact: (text: string) => string = redactText): z.ZodString =>
  z.string(message).trim().min(1, message).max(2000).overwrite(redact);

/** A field that is left out stays as it is, and an empty one is taken back. */
const optional = (redact: (text: string) => string): z.ZodOptional<z.ZodType<string | null, string | null>> =>
  z
    .string()
    .trim()
    .max(2000)
    .transform((text) => redact(text) || null)
    .nullish();
export const optionalText = optional(redactText);

function readDay(text: string, ctx: z.RefinementCtx): Day {
  try {
    return parseDay(text);
  } catch (error) {
    ctx.addIssue({ code: 'custom', message: messageOf(error) });
    return z.NEVER;
  }
}

export const neededDay = (message: string): z.ZodType<Day, string> => needed(message).transform(readDay);
export const optionalDay = z
  .string()
  .trim()
  .transform((text, ctx) => (text ? readDay(text, ctx) : null))
  .nullish();

/** One of a fixed list, in any letter case. */
export const oneOf = <const Values extends readonly [string, ...string[]]>(
  values: Values,
): z.ZodType<Values[number], string> =>
  z
    .string()
    .trim()
    .toLowerCase()
    .transform((text) => text.normalize('NFKC').replace(/[\s_]+/g, '-'))
    .pipe(z.enum(values));

export const assignmentFields = {
  owner: optionalText,
  due: optionalDay,
  plan: optionalText,
  ticket: optional(redactLink),
};

export const attestationFields = {
  note: needed('an attestation needs a note that says what was checked'),
  link: needed('an attestation needs a link to its evidence', redactLink).pipe(
    z.url({ protocol: /^https?$/, error: 'the link is not a web address' }),
  ),
};

export const waiverFields = {
  approver: needed('a waiver needs an approver'),
  reason: needed('a waiver needs a reason'),
  expires: neededDay('a waiver needs an expiry date'),
};

const level = oneOf(riskLevels).nullish();
export const assessmentFields = {
  reach: level,
  privilege: level,
  recoverability: level,
  reason: needed('an assessment needs a reason'),
};

export function today(ctx: Context): Day {
  return dayOf(ctx.now());
}

/** Refuses an edit that was begun before someone else's decision on the same matter. */
export function requireUnchanged(ctx: Context, what: string, now: number, seen: number): void {
  if (now === seen) return;
  const by = ctx.records().decisions.find(({ id }) => id === now)?.by ?? 'Someone';
  throw new UserError(`${by} changed ${what} while you were editing: look at it again before you save.`);
}
