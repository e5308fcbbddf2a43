import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../model/wording.ts';
import type { AuditRun } from '../../../service/inventory/run-audit.ts';
import { api } from '../../api/client.ts';
import { type Job, useJob } from '../../api/use-job.ts';
import { Button, JobProgress } from '../../ui/index.ts';
import { Outcome } from './Outcome.tsx';

function useAudit(): Job<void, AuditRun, never> {
  return useJob('audit', () => api.sources.audit.mutate());
}

export function AuditButton(): ReactNode {
  const audit = useAudit();
  return (
    <Button
      variant="primary"
      icon={RefreshCw}
      busy={audit.running}
      title="Scans every source and probes every approved endpoint"
      onClick={() => audit.start()}
    >
      Run audit
    </Button>
  );
}

export function AuditReport(): ReactNode {
  const audit = useAudit();
  const run = audit.result;
  if (audit.state !== 'done' || !run) return <JobProgress job={audit} />;
  return (
    <Outcome
      title="Audit finished"
      summary={`Scanned ${counted(run.scanned, 'source')} and probed ${counted(run.probed, 'endpoint')}.`}
      gaps={run.gaps}
      changes={run.changes}
      onDismiss={audit.reset}
    />
  );
}
