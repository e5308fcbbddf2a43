import type { ReactNode } from 'react';
import { useRouteError } from 'react-router';
import { ButtonLink, Empty, ErrorState, Page } from '../ui/index.ts';

export function ScreenError(): ReactNode {
  return (
    <Page title="This screen could not be shown">
      <ErrorState error={useRouteError()} onRetry={() => location.reload()} />
    </Page>
  );
}

export function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty title="There is no screen at this address" action={<ButtonLink to="/">Go to Overview</ButtonLink>} />
    </Page>
  );
}
