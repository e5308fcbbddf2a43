import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense } from 'react';
import { outcomeLabels } from '../../../model/recording.ts';
import { sumOf } from '../../../model/traffic-sums.ts';
import { counted } from '../../../model/wording.ts';
import type { ComponentTraffic } from '../../../service/traffic/component-traffic.ts';
import { trpc } from '../../api/client.ts';
import {
  ButtonLink,
  Callout,
  type Column,
  ComponentLink,
  DataTable,
  Empty,
  EraBadge,
  eraColours,
  Facts,
  Loaded,
  Section,
  StatusBadge,
  Swatch,
  When,
} from '../../ui/index.ts';

const ShareChart = lazy(() => import('./ShareChart.tsx'));
const periodsShown = 5;

type Columns<Name extends 'totals' | 'retired' | 'kinds' | 'checks'> = Column<ComponentTraffic[Name][number]>[];

const calls: Column<{ calls: number }> = {
  id: 'calls',
  header: 'Calls',
  right: true,
  cell: (row) => row.calls.toLocaleString('en-US'),
  sort: (row) => row.calls,
};
const caller: Column<{ caller: string | null }> = {
  id: 'caller',
  header: 'Caller (self-declared)',
  cell: (row) => row.caller ?? 'Unidentified',
  sort: (row) => row.caller,
};
const lastSeen: Column<{ lastAt: string }> = {
  id: 'last',
  header: 'Last seen',
  cell: (row) => <When at={row.lastAt} time />,
  sort: (row) => row.lastAt,
};

const totalColumns: Columns<'totals'> = [
  caller,
  { id: 'version', header: 'Version', cell: (row) => row.callerVersion },
  { id: 'peer', header: 'Paired with', cell: ({ peer }) => peer && <ComponentLink {...peer} tab="traffic" /> },
  { id: 'era', header: 'Era', cell: (row) => <EraBadge era={row.era} />, sort: (row) => row.era },
  { id: 'revision', header: 'Revision', cell: (row) => row.revision },
  calls,
  lastSeen,
  { id: 'refused', header: 'Last refused', cell: (row) => <When at={row.lastRefusedAt} /> },
];
const retiredColumns: Columns<'retired'> = [
  { id: 'name', header: 'Method or code', cell: (row) => <code>{row.name}</code> },
  caller,
  calls,
  lastSeen,
];
const kindColumns: Columns<'kinds'> = [
  { id: 'method', header: 'Method', cell: (row) => row.method, sort: (row) => row.method },
  { id: 'tool', header: 'Tool', cell: (row) => row.tool, sort: (row) => row.tool },
  { id: 'outcome', header: 'Outcome', cell: (row) => outcomeLabels[row.outcome], sort: (row) => row.outcome },
  { id: 'status', header: 'Status', cell: (row) => row.status },
  { id: 'code', header: 'Error code', cell: (row) => row.code },
  calls,
  {
    id: 'time',
    header: 'Mean ms',
    right: true,
    cell: (row) => (row.timed ? (row.milliseconds / row.timed).toFixed(1) : null),
  },
];
const checkColumns: Columns<'checks'> = [
  caller,
  { id: 'status', header: 'Status', cell: (row) => <StatusBadge status={row.status} />, sort: (row) => row.status },
  { id: 'check', header: 'Check', cell: (row) => <span title={row.id}>{row.title}</span> },
  { id: 'detail', header: 'Found', cell: (row) => row.detail },
  { id: 'at', header: 'Date', cell: (row) => <When at={row.at} /> },
];

export function TrafficPanel({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.traffic.component.queryOptions({ id }));
  return (
    <Loaded query={query}>
      {(traffic) =>
        traffic.totals.length + traffic.periods.length === 0 ? (
          <Section>
            <Empty
              title="No traffic recorded"
              action={<ButtonLink to="/sources?tab=traffic">Import a log or start a tap</ButtonLink>}
            >
              Real calls show who still depends on a legacy revision.
            </Empty>
          </Section>
        ) : (
          <>
            <Share {...traffic} />
            <Rows title={traffic.isServer ? 'Callers' : 'Calls made'} columns={totalColumns} rows={traffic.totals} />
            <Rows title="Deprecated methods and retired error codes" columns={retiredColumns} rows={traffic.retired} />
            <Rows title="Client checks from the tap" columns={checkColumns} rows={traffic.checks} />
            <Rows title="Methods and outcomes" columns={kindColumns} rows={traffic.kinds} />
          </>
        )
      }
    </Loaded>
  );
}

function Rows<Row extends object>({
  title,
  columns,
  rows,
}: {
  title: string;
  columns: Column<Row>[];
  rows: Row[];
}): ReactNode {
  return (
    rows.length > 0 && (
      <Section title={title} flush>
        <DataTable label={title} columns={columns} rows={rows} rowId={(row) => JSON.stringify(row)} />
      </Section>
    )
  );
}

function Share({ days, totals, periods, doubts, retired }: ComponentTraffic): ReactNode {
  const all = sumOf(totals, (total) => total.calls);
  const lastLegacy = totals.find(({ era }) => era === 'legacy');
  const shares = (['legacy', 'modern', 'unknown'] as const).map((era) => {
    const count = sumOf(days, (day) => day[era]);
    return (
      <span key={era} className="mr-4 inline-flex items-center gap-1.5">
        <Swatch colour={eraColours[era]} /> {count.toLocaleString('en-US')} {era} (
        {Math.round((100 * count) / (all || 1))}%)
      </span>
    );
  });
  const covered = periods.slice(-periodsShown).map(({ from, to }) => (
    <div key={from}>
      <When at={from} time /> to <When at={to} time />
    </div>
  ));
  const earlier = periods.length > periodsShown && `and ${counted(periods.length - periodsShown, 'earlier period')}`;
  return (
    <Section title="Legacy and modern share" description="Silence counts only inside the period covered.">
      <div className="flex flex-col gap-4">
        <Facts
          items={[
            ['Calls', shares],
            [
              'Last legacy call',
              lastLegacy ? (
                <>
                  {lastLegacy.caller ?? 'An unidentified caller'}, <When at={lastLegacy.lastAt} time />
                </>
              ) : (
                'None recorded'
              ),
            ],
            [
              'Period covered',
              covered.length > 0
                ? [...covered, earlier]
                : 'None: that takes a whole log of the server or its gateway, or a tap',
            ],
            retired.length === 0 && ['Deprecated methods and codes', 'None recorded'],
          ]}
        />
        {doubts.map((doubt) => (
          <Callout key={doubt} tone="warn">
            {doubt}
          </Callout>
        ))}
        <Suspense>{days.length > 0 && <ShareChart days={days} />}</Suspense>
      </div>
    </Section>
  );
}
