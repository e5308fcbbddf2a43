import type { ReactNode } from 'react';
import type { ListSummary, ProbeRun } from '../../../model/probe.ts';
import { counted } from '../../../model/wording.ts';
import { Badge, Chips, DataTable, Facts, Section } from '../../ui/index.ts';
import { Expandable } from './Expandable.tsx';

function cacheHints({ ttlMs, cacheScope }: ListSummary): string {
  return ttlMs === null && cacheScope === null
    ? 'No cache hints'
    : `ttlMs ${ttlMs ?? 'missing'} · cacheScope ${cacheScope ?? 'missing'}`;
}

export function Offerings({ report, lists }: ProbeRun): ReactNode {
  if (report.capabilities.length + report.extensions.length + lists.length === 0) return null;
  const tools = new Map(report.tools?.map((tool) => [tool.name, tool]));
  const hints = (name: string): ReactNode => {
    const tool = tools.get(name);
    return tool?.readOnly ? (
      <Badge>Read-only</Badge>
    ) : tool?.destructive ? (
      <Badge tone="warn">Destructive</Badge>
    ) : null;
  };
  return (
    <Section title="Capabilities and lists" flush>
      <div className="p-4">
        <Facts
          items={[
            ['Capabilities', <Chips key="capabilities" items={report.capabilities} />],
            ['Extensions', <Chips key="extensions" items={report.extensions} />],
          ]}
        />
      </div>
      <ul className="divide-y border-t empty:hidden">
        {lists.map((list) => (
          <Expandable
            key={list.method}
            summary={
              <span className="grid min-w-0 grow grid-cols-3 gap-3 *:truncate">
                <span className="font-medium">{list.method}</span>
                <span>
                  {counted(list.items.length, 'item')}
                  {list.pages > 1 && ` on ${list.pages} pages`}
                  {!list.complete && ', not read to its end'}
                </span>
                <span className="text-muted">{cacheHints(list)}</span>
              </span>
            }
          >
            {() => (
              <div className="overflow-clip rounded-md border">
                <DataTable
                  label={list.method}
                  rows={list.items.map((item, index) => ({ ...item, index }))}
                  rowId={({ index }) => String(index)}
                  pageSize={20}
                  columns={[
                    {
                      id: 'name',
                      header: 'Name',
                      cell: ({ name }) => <span className="font-mono text-xs wrap-anywhere">{name}</span>,
                    },
                    { id: 'description', header: 'Description', cell: ({ description }) => description || null },
                    ...(list.method === 'tools/list'
                      ? [{ id: 'hints', header: 'Its own hint', cell: ({ name }: { name: string }) => hints(name) }]
                      : []),
                  ]}
                />
              </div>
            )}
          </Expandable>
        ))}
      </ul>
    </Section>
  );
}
