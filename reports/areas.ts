import { checkInfo } from '../knowledge/checks/index.ts';
import { severityOrder } from '../model/findings.ts';
import { type CriterionId, criterionTitles } from '../model/gate.ts';
import { groupBy } from '../model/lists.ts';
import type { Status } from '../model/vocabulary.ts';
import { counted } from '../model/wording.ts';
import type { Report } from './report.ts';

export interface Area {
  id: string;
  title: string;
  question: string;
  status: Status;
  answer: string;
  lines: AreaLine[];
}

/** One thing that was asked of many subjects, and how many gave each answer. */
export interface AreaLine {
  title: string;
  /** What is counted, or the id of the check. */
  of: string;
  counts: Record<Status, number>;
}

interface AreaPlan extends Pick<Area, 'id' | 'title' | 'question'> {
  /** How the ids of its checks begin. */
  checks: string[];
  criteria: CriterionId[];
  own?(report: Report): AreaLine[];
}

const plans: AreaPlan[] = [
  {
    id: 'inventory',
    title: 'Inventory',
    question: 'Is every client and server known, with its era and its owner?',
    checks: [],
    criteria: [],
    own: ({ inUse, result }) => [
      line('The era is known', 'components', inUse, ({ era }) => (era === 'unknown' ? 'unknown' : 'pass')),
      line('An owner is named', 'components', inUse, ({ owner }) => (owner ? 'pass' : 'warn')),
      line('Entries agree with the evidence', 'components', inUse, ({ conflicts, side }) =>
        conflicts.length > 0 ? 'warn' : side.basis === null || side.basis === 'declared' ? 'unknown' : 'pass',
      ),
      line('The source was read in full', 'sources', result.sources, ({ scan, gap }) =>
        scan && !gap && scan.body.problems.length === 0 ? 'pass' : 'unknown',
      ),
    ],
  },
  {
    id: 'negotiation',
    title: 'Negotiation',
    question: 'Does each client find a revision that its servers speak?',
    checks: ['negotiation', 'rollback'],
    criteria: ['discovery', 'rollback'],
    own: ({ result }) => [
      line('Client and server work together', 'pairings', result.cells, ({ verdict }) => verdictStatus[verdict]),
    ],
  },
  {
    id: 'state',
    title: 'State and transport',
    question: 'Does each request stand alone, with no session behind it?',
    checks: ['transport'],
    criteria: ['sessions', 'handles', 'retries'],
  },
  {
    id: 'tasks',
    title: 'Tasks and input',
    question: 'Do long tasks and requests for input finish cleanly?',
    checks: ['tasks', 'input'],
    criteria: ['flows'],
  },
  {
    id: 'cache',
    title: 'Subscriptions and cache',
    question: 'Are changes delivered, and are cached results kept to their scope?',
    checks: ['subscriptions', 'cache'],
    criteria: ['cache'],
  },
  {
    id: 'authorization',
    title: 'Authorization',
    question: 'Do credentials stay bound to their issuer and audience?',
    checks: ['auth'],
    criteria: ['credentials'],
  },
  {
    id: 'observability',
    title: 'Observability',
    question: 'Can a failure be traced without exposing a secret?',
    checks: ['observability'],
    criteria: ['traces'],
  },
  {
    id: 'deprecations',
    title: 'Deprecations',
    question: 'Does each deprecated feature in use have an owner, and time left?',
    checks: ['deprecation'],
    criteria: ['deprecations'],
    own: ({ result }) => [
      line(
        'A feature in use warns, and fails if unowned or overdue',
        'features in use',
        result.deprecations,
        ({ owner, overdue }) => (owner && !overdue ? 'warn' : 'fail'),
      ),
    ],
  },
];

const verdictStatus = { works: 'pass', 'at-risk': 'warn', breaks: 'fail', unknown: 'unknown' } as const;
const worstFirst: Status[] = ['fail', 'unknown', 'warn', 'pass', 'not-applicable'];

/** The eight areas of an audit. A waiver changes no status here. */
export function areasOf(report: Report): Area[] {
  const checks = groupBy(
    report.runs.flatMap((run) => run.checks),
    ({ id }) => id,
  );
  const criteria = groupBy(
    report.result.gates.flatMap((gate) => (gate.kind === 'server' ? gate.criteria : [])),
    ({ id }) => id,
  );
  const statusOf = ({ status }: { status: Status }): Status => status;
  return plans.map(({ id, title, question, ...plan }) => {
    const lines = [
      ...(plan.own?.(report) ?? []),
      ...plan.criteria.map((each) => line(criterionTitles[each], 'servers', criteria.get(each) ?? [], statusOf)),
      ...[...checks]
        .filter(([check]) => plan.checks.includes(check.split('.')[0] ?? ''))
        .map(([check, results]) => line(checkInfo(check)?.title ?? check, check, results, statusOf)),
    ].filter(({ counts }) => Object.values(counts).some(Boolean));
    const totals = totalsOf(lines);
    const status = worstFirst.find((each) => totals[each] > 0) ?? 'unknown';
    return { id, title, question, status, answer: answerOf(totals), lines };
  });
}

export function totalsOf(lines: readonly AreaLine[]): AreaLine['counts'] {
  const totals = noCounts();
  for (const { counts } of lines) for (const status of severityOrder) totals[status] += counts[status];
  return totals;
}

function answerOf({ fail, unknown, warn, pass }: AreaLine['counts']): string {
  const total = fail + unknown + warn + pass;
  if (total === 0) return 'Nothing was judged.';
  const [failed, open, warned, passed] = [fail, unknown, warn, pass].map((count) => count.toLocaleString('en-US'));
  return `Of ${counted(total, 'result')}: ${failed} failed, ${open} unknown, ${warned} warned and ${passed} passed.`;
}

function line<Item>(title: string, of: string, items: readonly Item[], statusOf: (item: Item) => Status): AreaLine {
  const counts = noCounts();
  for (const item of items) counts[statusOf(item)] += 1;
  return { title, of, counts };
}

function noCounts(): AreaLine['counts'] {
  return { fail: 0, unknown: 0, warn: 0, pass: 0, 'not-applicable': 0 };
}
