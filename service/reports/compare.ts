import { changesBetween } from '../../audit/changes.ts';
import type { Change } from '../../model/journal.ts';
import type { ReportScope } from '../../model/report.ts';
import type { AuditResult } from '../../model/result.ts';
import { dayOf } from '../../model/time.ts';
import { allGates, criteriaOf, gateName } from '../../reports/gate-tables.ts';
import { type Comparison, outcomes } from '../../reports/report.ts';
import { narrow } from './narrow.ts';

/** The whole results are compared, so that moving out of the scope never reads as being fixed. */
export function compare(before: AuditResult, after: AuditResult, scope: ReportScope): Comparison {
  const [then, now] = [narrow(before, scope), narrow(after, scope)];
  const inScope = new Set(
    [then, now].flatMap((each) =>
      [...each.components, ...each.cells, ...each.deprecations, ...allGates(each)].map(({ id }) => id),
    ),
  );
  const waived = criteriaOf(allGates(now), ({ waiver }) => waiver);
  const restsOnWaiver = new Set(
    waived.flatMap(({ gate, criterion: { status } }) => (status === 'fail' || status === 'unknown' ? gate.id : [])),
  );
  const outcomeOf = ({ about, key, direction }: Change): Comparison['changes'][number]['outcome'] => {
    if (direction !== 'better') return direction === 'worse' ? 'new' : 'other';
    return about === 'gate' && restsOnWaiver.has(key) ? 'waived' : 'fixed';
  };
  const changes: Comparison['changes'] = [
    ...changesBetween(before, after)
      .filter(({ key }) => inScope.has(key))
      .map((change) => ({ ...change, outcome: outcomeOf(change) })),
    ...waived.flatMap(({ gate, criterion: { title, waiver } }) => {
      if (!waiver || waiver.at <= before.asOf) return [];
      const summary = `${gateName(gate)}: "${title}" was waived until ${waiver.expires}, approved by ${waiver.approver}: ${waiver.reason}`;
      return { about: 'gate', key: gate.id, outcome: 'waived', summary } as const;
    }),
  ];
  changes.sort((left, right) => outcomes.indexOf(left.outcome) - outcomes.indexOf(right.outcome));
  return { since: dayOf(before.asOf), before: then.summary, changes };
}
