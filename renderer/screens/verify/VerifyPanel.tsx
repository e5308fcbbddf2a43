import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { tally } from '../../../model/findings.ts';
import type { VerifyRun } from '../../../model/scenario.ts';
import type { PlanPage } from '../../../service/verify/saved-plans.ts';
import { api, trpc } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import { Callout, Empty, JobProgress, Loaded, Section, When } from '../../ui/index.ts';
import { CheckList } from '../probe/CheckList.tsx';
import { PlanEditor } from './PlanEditor.tsx';
import { Timeline } from './Timeline.tsx';
import { TwinFaults } from './TwinFaults.tsx';

export function VerifyPanel({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.verify.page.queryOptions({ server: id }));
  return <Loaded query={query}>{(page) => <Panel key={id} id={id} page={page as PlanPage} />}</Loaded>;
}

function Panel({ id, page }: { id: string; page: PlanPage }): ReactNode {
  const job = useJob(`verify ${id}`, api.verify.run.mutate);
  const run = job.result as VerifyRun | null;
  const { name, last } = page;
  if (!name) {
    return (
      <Section>
        <Empty title="No endpoint to test">Enter this server's URL or command, and a plan can run against it.</Empty>
      </Section>
    );
  }
  // Only the run just made still holds the server's own words for a refusal.
  const timeline = run?.timeline ?? last?.timeline;
  return (
    <div className="flex flex-col gap-4">
      {page.faults && <TwinFaults faults={page.faults} />}
      <PlanEditor id={id} name={name} page={page} running={job.running} onRun={job.start} />
      {run?.stopped ? <Callout tone="warn">{run.stopped}</Callout> : <JobProgress job={job} />}
      {last && (
        <Section
          title="Results"
          flush
          description={
            <>
              {tally(last.checks)}, on {last.target}, <When at={last.at} time />
            </>
          }
        >
          <CheckList checks={last.checks} />
        </Section>
      )}
      {timeline && <Timeline entries={timeline} checks={run?.checks ?? last?.checks ?? []} />}
    </div>
  );
}
