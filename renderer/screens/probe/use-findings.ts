import { useQuery } from '@tanstack/react-query';
import type { CheckResult } from '../../../model/check.ts';
import { type Finding, type FindingSources, findingsOf } from '../../../model/findings.ts';
import { trpc } from '../../api/client.ts';

/** Until the catalogue has loaded, a finding goes by its id. */
export function useFindings(checks: readonly CheckResult[], sources: Omit<FindingSources, 'infoOf'>): Finding[] {
  const { data: catalogue } = useQuery(trpc.probe.catalogue.queryOptions(undefined, { staleTime: 'static' }));
  return findingsOf(checks, { ...sources, infoOf: (id) => catalogue?.find((check) => check.id === id) });
}
