import { type ReactNode, useEffect, useRef } from 'react';
import { Outlet, ScrollRestoration, useLocation } from 'react-router';
import { Callout, CodeBlock, Page, Section, Toast } from '../ui/index.ts';
import { DemoBanner } from './DemoBanner.tsx';
import { Sidebar } from './Sidebar.tsx';
import { useConnection } from './use-connection.ts';

export function Shell(): ReactNode {
  const connection = useConnection();
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const shownPath = useRef(pathname);
  // The keyboard carries on from the new screen, and not from the link that led to it.
  useEffect(() => {
    const isNew = shownPath.current !== pathname;
    shownPath.current = pathname;
    if (isNew && !main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    <div className="flex min-h-dvh">
      <button
        type="button"
        className="fixed -top-20 left-3 z-50 rounded-md bg-surface px-3 py-2 font-medium focus:top-3"
        onClick={() => main.current?.focus()}
      >
        Skip to content
      </button>
      <Sidebar />
      <main ref={main} tabIndex={-1} className="min-w-0 grow outline-none has-data-banner:[--banner:2.25rem]">
        <DemoBanner />
        {connection === 'lost' && (
          <div className="sticky top-0 z-30 px-6 pt-3">
            <Callout tone="bad" title="mcp-estate is not answering">
              What you see may be out of date, and nothing can be saved. If it has stopped, start it again and open the
              address that it prints.
            </Callout>
          </div>
        )}
        {connection === 'refused' ? <SecretNeeded /> : <Outlet />}
        <Toast />
      </main>
      <ScrollRestoration />
    </div>
  );
}

function SecretNeeded(): ReactNode {
  return (
    <Page title="Open the full address">
      <Section className="max-w-2xl">
        <p>
          This page does not have the secret of the running mcp-estate, which is new at every start. Open the whole
          address that this command prints, with the part after the <code>#</code>.
        </p>
        <CodeBlock text="mcp-estate serve" />
      </Section>
    </Page>
  );
}
