import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { Button, Page, Tabs, Term } from '../../ui/index.ts';
import { AddDialog } from '../component/AddDialog.tsx';
import { FirstSteps } from '../overview/FirstSteps.tsx';
import { ComponentsTable } from './ComponentsTable.tsx';
import { IntegrationsTable } from './IntegrationsTable.tsx';
import { MergeSuggestions } from './MergeSuggestions.tsx';

export function RegisterScreen(): ReactNode {
  const counts = useQuery(trpc.views.counts.queryOptions()).data;
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title="Register"
      description={
        <>
          Every <Term name="component" /> and <Term name="integration" />, with its owner and its <Term name="era" />.
        </>
      }
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add component
        </Button>
      }
    >
      {counts?.isEmpty ? (
        <FirstSteps sources={counts.sources} />
      ) : (
        <Tabs
          label="Register"
          tabs={[
            { id: 'components', label: 'Components', count: counts?.components, content: <ComponentsTable /> },
            { id: 'integrations', label: 'Integrations', count: counts?.integrations, content: <IntegrationsTable /> },
            { id: 'duplicates', label: 'Possible duplicates', content: <MergeSuggestions /> },
          ]}
        />
      )}
      {adding && <AddDialog title="Add a component" onClose={() => setAdding(false)} />}
    </Page>
  );
}
