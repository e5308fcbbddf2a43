import type { SourceState } from '../../model/estate.ts';
import type { AuditResult } from '../../model/result.ts';
import type { Source } from '../../model/scan.ts';
import { isFresh } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { type Waiting, waitingForApproval } from '../inventory/approvals.ts';
import { isWithinReach } from '../inventory/source-approvals.ts';
import { perResult } from './estate-index.ts';
import { Listing } from './listing.ts';

/** Worst first. */
const coverages = ['failed', 'unscanned', 'stale', 'gaps', 'complete'] as const;

export interface SourceRow extends Source {
  key: string;
  imported: boolean;
  /** It can be scanned from this machine. */
  scannable: boolean;
  coverage: (typeof coverages)[number];
  scan: {
    observation: number;
    at: Instant;
    covered: Record<string, number>;
    projects: number;
    sdks: number;
    servers: number;
    problems: number;
  } | null;
  failure: { at: Instant; reason: string } | null;
}

function coverageOf({ scan, gap }: SourceState, now: Instant): SourceRow['coverage'] {
  if (gap) return 'failed';
  if (!scan) return 'unscanned';
  if (!isFresh(scan.lastAt, now)) return 'stale';
  return scan.body.problems.length > 0 ? 'gaps' : 'complete';
}

function sourceRow(state: SourceState, now: Instant): SourceRow {
  const { key, source, imported, scan, gap } = state;
  return {
    ...source,
    key,
    imported,
    scannable: isWithinReach(state),
    coverage: coverageOf(state, now),
    scan: scan && {
      observation: scan.id,
      at: scan.lastAt,
      covered: scan.body.covered,
      projects: scan.body.units.length,
      sdks: scan.body.sdks.length,
      servers: scan.body.servers.length,
      problems: scan.body.problems.length,
    },
    failure: gap && { at: gap.lastAt, reason: gap.body.reason },
  };
}

export const sourceListing = perResult(({ sources, asOf }: AuditResult) => {
  const rank = ({ coverage }: SourceRow): number => coverages.indexOf(coverage);
  return new Listing(
    sources.map((each) => sourceRow(each, asOf)).sort((left, right) => rank(left) - rank(right)),
    {
      text: ({ locator, machine, key }) => [locator, machine, key],
      facets: { kind: ({ kind }) => kind, coverage: ({ coverage }) => coverage },
      sorts: {
        locator: ({ locator }) => locator,
        kind: ({ kind }) => kind,
        coverage: rank,
        at: ({ scan }) => scan?.at ?? null,
      },
    },
  );
});

export function waitingListing(ctx: Context): Listing<Waiting, 'type' | 'domain'> {
  return new Listing(waitingForApproval(ctx), {
    text: ({ name, origin, endpoint }) => [name, origin, endpoint?.url, endpoint?.command?.join(' ')],
    facets: { type: ({ type }) => type, domain: ({ domain }) => domain },
    sorts: {},
  });
}
