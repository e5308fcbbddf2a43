import { useMutation } from '@tanstack/react-query';
import { FolderSearch, type LucideIcon, Play, Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { counted } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import { Button, ButtonLink, Callout, ErrorState, Term } from '../../ui/index.ts';

function Step({
  icon: Icon,
  title,
  action,
  children,
}: {
  icon: LucideIcon;
  title: string;
  action: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="card flex flex-col items-start p-5">
      <span className="rounded-lg bg-accent-soft p-2.5 text-accent">
        <Icon size={20} />
      </span>
      <h3 className="mt-4 text-base font-semibold">{title}</h3>
      <p className="mt-1 mb-5 grow text-muted">{children}</p>
      {action}
    </li>
  );
}

export function FirstSteps({ sources }: { sources: number }): ReactNode {
  const demo = useMutation(trpc.app.openDemo.mutationOptions());
  return (
    <div className="mx-auto mt-[8dvh] flex w-full max-w-4xl flex-col gap-6">
      <div>
        <h2 className="text-2xl font-semibold tracking-tight">The register is empty</h2>
        <p className="mt-2 max-w-2xl text-base leading-relaxed text-muted">
          Revision 2026-07-28 of MCP removed sessions and the initialize handshake. Find out which of your clients and
          servers are <Term name="legacy" />, <Term name="dual" /> or <Term name="modern" />, and what would break.
        </p>
      </div>
      {sources > 0 && (
        <Callout
          action={
            <ButtonLink small to="/sources">
              See what was covered
            </ButtonLink>
          }
        >
          No MCP client or server has been found in {counted(sources, 'source')} so far.
        </Callout>
      )}
      <ul className="grid gap-4 md:grid-cols-3">
        <Step
          icon={FolderSearch}
          title="Start from your code"
          action={
            <ButtonLink variant="primary" to="/sources?add=folder">
              Scan a folder
            </ButtonLink>
          }
        >
          Finds SDK versions, host configs and deprecated features in one repository or many. It runs nothing from them.
        </Step>
        <Step
          icon={Radar}
          title="Start from a live server"
          action={<ButtonLink to="/probe">Probe an endpoint</ButtonLink>}
        >
          Shows what a URL or a command speaks, what is wrong with it and how to fix that. It never runs a tool.
        </Step>
        <Step
          icon={Play}
          title="Look around first"
          action={
            <Button busy={demo.isPending} onClick={() => demo.mutate()}>
              Open the demo
            </Button>
          }
        >
          Starts a sample bank's servers on this machine and audits them, in a register of its own.
        </Step>
      </ul>
      {demo.isPending && (
        <Callout tone="accent">Starting the sample servers and auditing them. This takes a few seconds.</Callout>
      )}
      <ErrorState error={demo.error} />
      <p className="text-muted">
        Have a list already?{' '}
        <Link to="/sources?tab=import" className="link">
          Import an estate file, a spreadsheet or an SBOM
        </Link>
        .
      </p>
    </div>
  );
}
