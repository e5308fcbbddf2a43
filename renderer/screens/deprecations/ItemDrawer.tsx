import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { DeprecationItem } from '../../../model/deprecation.ts';
import { trpc } from '../../api/client.ts';
import {
  Badge,
  Button,
  Callout,
  ComponentLink,
  Dialog,
  Disclosure,
  Drawer,
  EvidenceList,
  ExternalLink,
  Facts,
  Loaded,
  useFilters,
  When,
} from '../../ui/index.ts';
import { AssignForm } from './AssignForm.tsx';

/** Open while the URL names an item. */
export function ItemDrawer(): ReactNode {
  const [{ item: id }, setFilters] = useFilters('item');
  const detail = useQuery(trpc.migration.item.queryOptions({ id }, { enabled: id !== '' }));
  if (!id) return null;
  return (
    <Drawer title={detail.data?.title ?? 'Item'} onClose={() => setFilters({ item: '' })}>
      <Loaded query={detail}>
        {({ item, history }) => (
          <>
            {item ? <OpenItem item={item} /> : <Callout title="Closed">Nothing in use shows this feature now.</Callout>}
            <Disclosure open summary="History">
              {history.map(({ at, summary }, index) => (
                <p key={index} className="flex gap-4">
                  <span className="text-muted">
                    <When at={at} />
                  </span>
                  {summary}
                </p>
              ))}
            </Disclosure>
          </>
        )}
      </Loaded>
    </Drawer>
  );
}

function OpenItem({ item }: { item: DeprecationItem }): ReactNode {
  const [editing, setEditing] = useState(false);
  const evidence = item.uses.map(({ context, evidence }) =>
    context === 'test' || context === 'example'
      ? { ...evidence, summary: `${evidence.summary} (in ${context} code)` }
      : evidence,
  );
  return (
    <>
      <Facts
        items={[
          ['Component', <ComponentLink key="component" id={item.componentId} name={item.component} />],
          ['Replacement', item.replacement],
          [
            item.state === 'removed' ? 'Removed in' : 'Earliest removal',
            <ExternalLink key="spec" href={item.spec}>
              {item.earliestRemoval}
            </ExternalLink>,
          ],
          [
            'Owner',
            item.owner ?? (
              <Badge key="unowned" tone="warn">
                Unowned
              </Badge>
            ),
          ],
          [
            'Due',
            <span key="due">
              <When at={item.due} /> {item.overdue && <Badge tone="bad">Overdue</Badge>}
            </span>,
          ],
          ['Plan', item.plan],
          ['Ticket', item.ticket && <ExternalLink key="ticket" href={item.ticket} />],
        ]}
      />
      <Button variant="primary" className="self-start" onClick={() => setEditing(true)}>
        Assign and plan
      </Button>
      <Disclosure open summary="Where it is used">
        <EvidenceList evidence={evidence} />
      </Disclosure>
      {editing && (
        <Dialog title="Assign and plan" onClose={() => setEditing(false)}>
          <AssignForm
            items={[{ id: item.id, revision: item.revision }]}
            current={{ ...item, owner: item.assigned ? item.owner : null }}
            ownerHint="Left empty, it is the component’s owner."
            onClose={() => setEditing(false)}
          />
        </Dialog>
      )}
    </>
  );
}
