import { decisionWording, subjectsOf } from '../../audit/decision-words.ts';
import type { Decision } from '../../model/decision.ts';
import type { DatedChange } from '../../model/journal.ts';
import type { AuditResult } from '../../model/result.ts';
import type { Context } from '../context.ts';
import { componentAt } from './estate-index.ts';
import { type Listed, Listing, type ListQuery } from './listing.ts';

export interface DecisionRow extends Pick<Decision, 'id' | 'at' | 'by' | 'reason'> {
  summary: string;
  fromFile: boolean;
}

const wordings = new WeakMap<AuditResult, (decision: Decision) => string>();

/** Newest first. `component` in the query narrows it to the decisions about the component with that id. */
export function listDecisions(ctx: Context, query: ListQuery): Listed<DecisionRow, 'by'> {
  const result = ctx.result();
  const all = ctx.records().decisions;
  const word = wordings.get(result) ?? decisionWording(result.components, all);
  wordings.set(result, word);
  const aliases = query.component ? new Set(componentAt(result, query.component).aliases) : null;
  const decisions = all.filter((each) => !aliases || subjectsOf(each).some((alias) => aliases.has(alias))).reverse();
  const listed = new Listing(decisions, {
    text: (each) => [word(each), each.by, each.reason],
    facets: { by: ({ by }) => by },
    sorts: {},
  }).page(query);
  const rows = listed.rows.map((each) => {
    const { id, at, by, reason } = each;
    return { id, at, by, reason, summary: word(each), fromFile: 'file' in each || 'fromFile' in each };
  });
  return { ...listed, rows };
}

export function listChanges(ctx: Context, component?: string): DatedChange[] {
  return ctx.store.journal.changes({
    components: component ? componentAt(ctx.result(), component).aliases : undefined,
  });
}
