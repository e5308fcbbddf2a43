import { z } from 'zod';
import { criterionIds } from '../../model/gate.ts';
import { riskRanks, stages } from '../../model/rollout.ts';
import { bases, componentKinds, eras, features, roles, statuses, verdicts } from '../../model/vocabulary.ts';
import { outcomes } from '../report.ts';

const text = z.string();
const maybe = text.nullable();
const texts = z.array(text);
const count = z.number();
const flag = z.boolean();
const basis = z.enum(bases).nullable();
const status = z.enum(statuses);
const listOf = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodArray<z.ZodObject<Shape>> => z.array(z.object(shape));

const Evidence = z
  .object({
    basis: z.enum(bases),
    at: text,
    summary: text,
    source: text.optional(),
    file: text.optional(),
    line: count.optional(),
    observation: count.optional().describe('In the evidence pack, its exchanges are in exchanges/OBSERVATION.json.'),
    link: text.optional(),
  })
  .meta({ id: 'Evidence' });
const evidence = z.array(Evidence);

const eraCounts = z.record(z.enum(eras), count);
const Summary = z
  .object({
    eras: eraCounts,
    serverEras: eraCounts,
    clientEras: eraCounts,
    verdicts: z.record(z.enum(verdicts), count),
    deprecations: z.object({ open: count, unowned: count, overdue: count }),
    gates: z.object({ open: count, closed: count }),
    unownedComponents: count,
  })
  .meta({ id: 'Summary', description: 'Retired and gone components are not counted.' });

const Gate = z
  .object({
    ...{ id: text, kind: z.enum(['server', 'slice', 'drop-legacy']), subject: text, subjectId: text },
    ...{ environment: maybe, owner: maybe, open: flag },
    criteria: listOf({
      ...{ id: z.enum(criterionIds), status, basis, detail: text, next: maybe, evidence },
      met: flag.describe('Neither failed nor unknown, or else waived.'),
      attestation: z.object({ by: text, on: text, expires: text, note: text, link: text, state: text }).nullable(),
      waiver: z.object({ by: text, at: text, approver: text, reason: text, expires: text, expired: flag }).nullable(),
    }),
    signOff: z.object({ by: text, at: text, note: maybe, changed: texts }).nullable(),
  })
  .meta({ id: 'Gate' });

/** The JSON export. Only what is named here is written, so the model can change without changing the file. */
export const ReportJson = z.object({
  format: z.literal('mcp-estate-report'),
  schemaVersion: z.literal(1).describe('Fields may be added within a version. None is removed or changes meaning.'),
  product: z.object({ name: text, version: text }),
  knowledgeDate: text,
  asOf: text.describe('Instants are ISO 8601 in UTC, and days are UTC days.'),
  scope: z.object({ environment: text.optional(), owner: text.optional(), slice: text.optional() }),
  evidenceAge: z.object({ oldest: maybe, newest: maybe, stale: count }),
  summary: Summary,
  areas: listOf({ id: text, title: text, status, answer: text }),
  components: listOf({
    ...{ id: text, aliases: texts, name: text, kind: z.enum(componentKinds), url: maybe },
    state: z.enum(['active', 'gone', 'retired', 'unreviewed']),
    ...{ environment: maybe, owner: maybe, classification: maybe },
    ...{ era: z.enum(eras), basis, reason: text, evidence },
    ...{ transports: texts, authentication: maybe, authorizationServers: texts },
    ...{ versions: texts, capabilities: texts, extensions: texts, tools: texts },
    sdks: listOf({ ecosystem: text, package: text, version: maybe, range: maybe, direct: flag, evidence: Evidence }),
    places: listOf({ source: text, file: text, line: count.nullable(), commit: maybe, host: maybe, at: text }),
    declared: z.record(text, z.unknown()).describe('What people entered, with secrets masked.'),
    conflicts: listOf({ field: text, declared: text, found: text }),
  }),
  integrations: listOf({ id: text, client: text, server: text, environment: maybe, evidence }),
  cells: listOf({
    ...{ id: text, client: text, server: text, clientId: text, serverId: text, environment: maybe },
    ...{ verdict: z.enum(verdicts), basis, reason: text, at: maybe, revision: maybe, reliesOn: texts },
    fix: z.object({ side: z.enum(roles), change: text }).nullable(),
    risk: z.object({ rank: z.enum(riskRanks) }),
  }),
  deprecations: listOf({
    ...{ id: text, component: text, componentId: text, environment: maybe, feature: z.enum(features) },
    ...{ state: z.enum(['deprecated', 'removed']), replacement: text, earliestRemoval: text },
    ...{ owner: maybe, due: maybe, plan: maybe, ticket: maybe, overdue: flag, stale: flag },
    uses: listOf({ from: text, context: text, evidence: Evidence }),
  }),
  gates: z.array(Gate),
  legacyGates: z.array(Gate).describe('For each dual server: whether it may drop legacy.'),
  slices: listOf({
    ...{ id: text, name: text, stage: z.enum(stages), owner: maybe, target: maybe },
    ...{ risk: z.enum(riskRanks), serverIds: texts, cellIds: texts },
  }),
  runs: listOf({
    ...{ componentId: text, evidence: Evidence },
    checks: listOf({ id: text, status, detail: text, exchanges: texts, rootCause: text.optional() }),
  }).describe('Probes, test plans and client tests. The checks of one that is out of date are unknown.'),
  sources: listOf({ kind: text, locator: text, machine: maybe, scannedAt: maybe, failure: maybe }),
  notExamined: listOf({ subject: text, what: text, why: text }),
  decisions: listOf({ id: count, at: text, by: text, kind: text, sentence: text, reason: text.optional() }),
  comparison: z
    .object({
      since: text,
      before: Summary,
      changes: listOf({ outcome: z.enum(outcomes), about: text, key: text, summary: text }),
    })
    .nullable(),
});
