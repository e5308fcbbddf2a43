import type { ReactNode } from 'react';
import type { CheckResult } from '../../../model/check.ts';
import { severityOrder } from '../../../model/findings.ts';
import type { TimelineEntry } from '../../../model/scenario.ts';
import { callWords, endingWords, senderWords } from '../../../model/scenario-words.ts';
import { type Column, DataTable, FilterSelect, Section, StatusBadge, Toolbar, useFilters } from '../../ui/index.ts';

const columns: Column<TimelineEntry>[] = [
  { id: 'at', header: 'Sent at', right: true, cell: ({ sentAt }) => `${(sentAt / 1000).toFixed(2)} s` },
  { id: 'who', header: 'Who', cell: ({ call }) => senderWords(call) },
  { id: 'call', header: 'Call', cell: ({ call }) => <span className="font-mono text-xs">{callWords(call)}</span> },
  { id: 'purpose', header: 'Purpose', cell: ({ call }) => call.purpose },
  {
    id: 'ending',
    header: 'Came back',
    cell: (entry) => <span className="whitespace-normal">{endingWords(entry)}</span>,
  },
];

/** Such as `handles.1`, from `handles.1.borrow.2`. */
function scenarioOf(exchange: string): string {
  return exchange.split('.').slice(0, -2).join('.');
}

export function Timeline({ entries, checks }: { entries: TimelineEntry[]; checks: CheckResult[] }): ReactNode {
  const [filters, setFilters] = useFilters('check');
  const tested = severityOrder.flatMap((status) =>
    checks.filter((check) => check.status === status && check.exchanges.length > 0),
  );
  const chosen = tested.find(({ id }) => id === filters.check);
  const scenarios = chosen?.exchanges.map(scenarioOf);
  const rows = entries.filter(({ id }) => scenarios?.includes(scenarioOf(id)) ?? true);
  const decisive: Column<TimelineEntry> = {
    id: 'decisive',
    header: 'Evidence',
    cell: ({ id }) => (chosen?.exchanges.includes(id) ? <StatusBadge status={chosen.status} /> : ''),
  };
  return (
    <Section title="Timeline" description="Who sent what. Tokens and the data that tools returned are not kept." flush>
      <Toolbar>
        <FilterSelect
          label="Check"
          value={filters.check}
          onChange={(check) => setFilters({ check })}
          options={tested.map(({ id }) => id)}
        />
      </Toolbar>
      <DataTable
        key={filters.check}
        label="Timeline"
        columns={chosen ? [...columns, decisive] : columns}
        rows={rows}
        rowId={({ id }) => id}
        pageSize={25}
      />
    </Section>
  );
}
