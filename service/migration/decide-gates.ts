import { createHash } from 'node:crypto';
import { z } from 'zod';
import { fingerprint } from '../../audit/gates/decide.ts';
import type { NewDecision } from '../../model/decision.ts';
import { UserError } from '../../model/errors.ts';
import { type Criterion, criterionIds, type Gate } from '../../model/gate.ts';
import { listed } from '../../model/wording.ts';
import type { Context } from '../context.ts';
import { attestationFields, optionalText, requireUnchanged, today, waiverFields } from './inputs.ts';
import { gateAt } from './subjects.ts';

const OnCriterion = z.object({ gate: z.string(), revision: z.number(), criterion: z.enum(criterionIds) });

function decideOn(
  ctx: Context,
  input: z.infer<typeof OnCriterion>,
  decide: (subject: string, on: Criterion) => NewDecision,
): void {
  ctx.decide(() => {
    const gate = gateAt(ctx.result(), input.gate);
    const criterion = gate.criteria.find(({ id }) => id === input.criterion);
    if (!criterion) throw new UserError(`The gate of ${gate.subject} has no criterion "${input.criterion}".`);
    requireUnchanged(ctx, `the gate of ${gate.subject}`, gate.revision, input.revision);
    return [decide(gate.subjectId, criterion)];
  });
}

export const AttestInput = OnCriterion.extend(attestationFields);

export function attest(ctx: Context, input: z.infer<typeof AttestInput>): void {
  decideOn(ctx, input, (subject, { id, attestable, met, detail }) => {
    if (!attestable) {
      throw new UserError(
        met ? 'This criterion is met, and needs no attestation.' : `An attestation cannot outvote this: ${detail}`,
      );
    }
    return { kind: 'attest', subject, criterion: id, on: today(ctx), note: input.note, link: input.link };
  });
}

export const WaiveInput = OnCriterion.extend(waiverFields);

export function waive(ctx: Context, input: z.infer<typeof WaiveInput>): void {
  const { approver, reason, expires } = input;
  if (expires < today(ctx)) throw new UserError(`The expiry date ${expires} has already passed.`);
  decideOn(ctx, input, (subject, { id }) => ({ kind: 'waive', subject, criterion: id, approver, reason, expires }));
}

export const WithdrawInput = OnCriterion.extend({ what: z.enum(['attest', 'waive']) });

export function withdraw(ctx: Context, input: z.infer<typeof WithdrawInput>): void {
  decideOn(ctx, input, (subject, { id }) => ({ kind: 'withdraw', subject, criterion: id, what: input.what }));
}

/** Stands for all the evidence of a gate, so that a person signs only what they were shown. */
export function sealOf({ criteria }: Gate): string {
  return createHash('sha256').update(criteria.map(fingerprint).join()).digest('hex');
}

export function requireOpen({ subject, criteria, open }: Gate): void {
  const unmet = criteria.filter(({ met }) => !met).map(({ id }) => id);
  if (!open) throw new UserError(`The gate of ${subject} is closed on ${listed(unmet)}.`);
}

export const SignOffInput = z.object({ gate: z.string(), seal: z.string(), note: optionalText });

export function signOff(ctx: Context, input: z.infer<typeof SignOffInput>): void {
  ctx.decide(() => {
    const gate = gateAt(ctx.result(), input.gate);
    requireOpen(gate);
    if (sealOf(gate) !== input.seal)
      throw new UserError('The evidence changed while you were signing: look at it again.');
    const restedOn = gate.criteria.map(({ id, status, basis, detail, evidence, waiver }) => ({
      id,
      status,
      basis,
      detail,
      evidence,
      waiver,
    }));
    return [{ kind: 'sign-off', subject: gate.subjectId, gate: gate.kind, restedOn, reason: input.note ?? undefined }];
  });
}
