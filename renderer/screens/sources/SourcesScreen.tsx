import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { trpc } from '../../api/client.ts';
import { Button, Page, Tabs } from '../../ui/index.ts';
import { AddDialog } from '../component/AddDialog.tsx';
import { AddSource, ScanOutcome } from './AddSource.tsx';
import { Approvals } from './Approvals.tsx';
import { AuditButton, AuditReport } from './Audit.tsx';
import { ImportFile } from './ImportFile.tsx';
import { SourceTable } from './SourceTable.tsx';
import { isSourceKind } from './source-kinds.ts';
import { Wrappers } from './Wrappers.tsx';

const SpreadsheetImport = lazy(async () => ({
  default: (await import('../reports/SpreadsheetImport.tsx')).SpreadsheetImport,
}));
const TrafficSources = lazy(async () => ({ default: (await import('../traffic/TrafficSources.tsx')).TrafficSources }));

export function SourcesScreen(): ReactNode {
  const [params, setParams] = useSearchParams();
  const [addingEndpoint, setAddingEndpoint] = useState(false);
  const counts = useQuery(trpc.views.counts.queryOptions()).data;
  const waiting = useQuery(trpc.views.waitingCount.queryOptions()).data;
  const adding = params.get('add') ?? '';
  const setAdding = (add: string): void => setParams(add ? { add } : {}, { replace: true });
  return (
    <Page
      title="Sources"
      description="Where the register's evidence comes from, and what could not be read."
      actions={
        <>
          <Button icon={Plus} onClick={() => setAdding('folder')}>
            Add source
          </Button>
          <Button icon={Plus} onClick={() => setAddingEndpoint(true)}>
            Add endpoint
          </Button>
          <AuditButton />
        </>
      }
    >
      <AuditReport />
      {!adding && <ScanOutcome />}
      <Tabs
        label="Sources"
        tabs={[
          { id: 'sources', label: 'Sources', count: counts?.sources, content: <SourceTable /> },
          { id: 'approvals', label: 'Approvals', count: waiting, content: <Approvals /> },
          {
            id: 'import',
            label: 'Import',
            content: (
              <>
                <ImportFile />
                <SpreadsheetImport />
              </>
            ),
          },
          { id: 'traffic', label: 'Traffic', content: <TrafficSources /> },
          { id: 'wrappers', label: 'Wrappers', content: <Wrappers /> },
        ]}
      />
      {isSourceKind(adding) && <AddSource kind={adding} onClose={() => setAdding('')} />}
      {addingEndpoint && <AddDialog title="Add an endpoint" onClose={() => setAddingEndpoint(false)} />}
    </Page>
  );
}
