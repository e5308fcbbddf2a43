import { z } from 'zod';
import { followingMoves } from '../../audit/estate/moved-files.ts';
import type { NewDecision } from '../../model/decision.ts';
import { UserError } from '../../model/errors.ts';
import { type CriterionId, criterionIds, legacyCriteria } from '../../model/gate.ts';
import { nameKey } from '../../model/keys.ts';
import type { MigrationDecision } from '../../model/migration-decision.ts';
import { stages } from '../../model/rollout.ts';
import { features } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { findComponent, nearMatches } from '../find-component.ts';
import { findMember, sliceNamed } from './decide-slices.ts';
import { FileHistory } from './file-history.ts';
import {
  assessmentFields,
  assignmentFields,
  attestationFields,
  needed,
  neededDay,
  oneOf,
  optionalDay,
  optionalText,
  today,
  waiverFields,
} from './inputs.ts';

const name = needed('a name is needed');
const member = { server: name, client: name.optional() };
const onCriterion = { server: name.optional(), slice: name.optional(), criterion: oneOf(criterionIds) };

/** The top-level keys of an estate file that hold decisions. */
export const migrationSections = {
  assignments: z.array(z.strictObject({ component: name, feature: oneOf(features), ...assignmentFields })).nullish(),
  assessments: z.array(z.strictObject({ ...member, ...assessmentFields })).nullish(),
  slices: z
    .array(
      z.strictObject({
        name,
        stage: oneOf(stages)
          .nullish()
          .transform((stage) => stage ?? undefined),
        owner: optionalText,
        target: optionalDay,
        members: z.array(z.union([name.transform((server) => ({ server })), z.strictObject(member)])).min(1),
      }),
    )
    .nullish(),
  // The date is the file's own, so that a pipeline which starts from an empty register does not renew it on each run.
  attestations: z
    .array(
      z.strictObject({
        ...onCriterion,
        ...attestationFields,
        date: neededDay('an attestation needs a date'),
        by: name.optional(),
      }),
    )
    .nullish(),
  waivers: z.array(z.strictObject({ ...onCriterion, ...waiverFields })).nullish(),
};

type Sections = z.infer<z.ZodObject<typeof migrationSections>>;
type Fail = (path: (string | number)[], message: string) => never;

/** What the file says that it did not say when it was last imported. */
export function decisionsFromSections(ctx: Context, sections: Sections, fail: Fail, file: string): NewDecision[] {
  const result = ctx.result();
  const history = new FileHistory(result.components, followingMoves(ctx.records().decisions), file);
  const read = <Entry>(
    key: keyof Sections,
    entries: Entry[] | null | undefined,
    decide: (entry: Entry) => MigrationDecision,
  ): NewDecision[] =>
    (entries ?? []).flatMap((entry, index) => {
      try {
        return history.news(decide(entry));
      } catch (error) {
        if (error instanceof UserError) return fail([key, index], error.message);
        throw error;
      }
    });

  const sliceNames = [...(sections.slices ?? []), ...result.slices].map((slice) => slice.name);
  const sliceId = (text: string): string => sliceNamed(result, text)?.id ?? `slice:${nameKey(text)}`;
  const subjectOf = ({
    server,
    slice,
    criterion,
  }: {
    server?: string;
    slice?: string;
    criterion: CriterionId;
  }): string => {
    if (server && !slice) return findComponent(result, server, 'server').id;
    if (!slice || server) throw new UserError('Name either a server or a slice.');
    if (legacyCriteria.some((id) => id === criterion))
      throw new UserError(`Only a server has the criterion ${criterion}.`);
    if (sliceNames.some((each) => nameKey(each) === nameKey(slice))) return sliceId(slice);
    throw new UserError(`No slice is named "${slice}"${nearMatches(slice, sliceNames)}.`);
  };

  return [
    ...read('assignments', sections.assignments, (entry) => ({
      kind: 'assign',
      ...entry,
      component: findComponent(result, entry.component).id,
    })),
    ...read('assessments', sections.assessments, (entry) => ({
      kind: 'assess',
      ...entry,
      ...findMember(result, entry),
    })),
    ...read('slices', sections.slices, (entry) => ({
      kind: 'slice',
      slice: sliceId(entry.name),
      ...entry,
      members: entry.members.map((each) => findMember(result, each)),
    })),
    ...read('attestations', sections.attestations, (entry) => {
      const { criterion, date, by, note, link } = entry;
      if (date > today(ctx)) throw new UserError(`The attestation is dated ${date}, which has not yet begun in UTC.`);
      return { kind: 'attest', subject: subjectOf(entry), criterion, on: date, attester: by, note, link };
    }),
    ...read('waivers', sections.waivers, (entry) => {
      const { criterion, approver, reason, expires } = entry;
      return { kind: 'waive', subject: subjectOf(entry), criterion, approver, reason, expires };
    }),
    ...history.withdrawals(),
  ];
}
