import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { counted } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import { ButtonLink, Callout } from '../../ui/index.ts';

export function PendingNotice(): ReactNode {
  const count = useQuery(trpc.views.waitingCount.queryOptions()).data;
  if (!count) return null;
  return (
    <Callout
      tone="accent"
      action={
        <ButtonLink small to="/sources?tab=approvals">
          Review approvals
        </ButtonLink>
      }
    >
      {counted(count, 'discovered target')} will not be contacted until you approve {count === 1 ? 'it' : 'them'}.
    </Callout>
  );
}
