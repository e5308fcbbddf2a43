import { type ReactNode, useState } from 'react';
import type { CheckResult } from '../../../model/check.ts';
import { type Finding, type FindingSources, needingAttention, tally } from '../../../model/findings.ts';
import { blockedWords } from '../../../model/probe-text.ts';
import { ExternalLink, Facts, SelectField, StatusBadge } from '../../ui/index.ts';
import { ExchangeView } from './ExchangeView.tsx';
import { Expandable } from './Expandable.tsx';
import { useFindings } from './use-findings.ts';

type CheckListProps = { checks: readonly CheckResult[] } & Omit<FindingSources, 'infoOf'>;

function FindingBody({ finding, command }: { finding: Finding; command?: string }): ReactNode {
  const { status, level, expected, fix, spec, evidence } = finding;
  const [chosen, setChosen] = useState('');
  const exchange = evidence.find(({ id }) => id === chosen) ?? evidence[0];
  return (
    <>
      <Facts
        items={[
          expected !== undefined && ['Expected', `${expected} (${level})`],
          (status === 'fail' || status === 'warn') && fix !== undefined && ['Fix', fix],
          spec !== undefined && ['Specification', <ExternalLink key="spec" href={spec} />],
        ]}
      />
      {exchange && evidence.length > 1 && (
        <SelectField
          label="Exchange"
          className="max-w-xs"
          value={exchange.id}
          onChange={setChosen}
          options={[...new Set(evidence.map(({ id }) => id))]}
        />
      )}
      {exchange && <ExchangeView exchange={exchange} command={command} />}
    </>
  );
}

function FindingRow({ finding, command }: { finding: Finding; command?: string }): ReactNode {
  const summary = (
    <>
      <span className="w-28 shrink-0">
        <StatusBadge status={finding.status} />
      </span>
      <span className="min-w-0 grow wrap-anywhere">
        <span className="flex flex-wrap items-baseline justify-between gap-x-4">
          <span className="font-medium">{finding.title}</span>
          <span className="font-mono text-xs text-muted">{finding.id}</span>
        </span>
        <span className="block text-muted">
          {finding.detail} {blockedWords(finding)}
        </span>
      </span>
    </>
  );
  return <Expandable summary={summary}>{() => <FindingBody finding={finding} command={command} />}</Expandable>;
}

/** Results by severity. Passes, and checks that wait on another, are folded away. Put it in a flush Section. */
export function CheckList({ checks, ...sources }: CheckListProps): ReactNode {
  const findings = useFindings(checks, sources);
  const attention = needingAttention(findings);
  const waiting = findings.filter(({ rootCause }) => rootCause);
  const settled = findings.filter((finding) => !attention.includes(finding) && !finding.rootCause);
  const rows = (group: Finding[]): ReactNode =>
    group.map((finding) => <FindingRow key={finding.id} finding={finding} command={sources.command} />);
  const folded = (title: string, group: Finding[]): ReactNode =>
    group.length > 0 && (
      <Expandable summary={<span className="font-medium">{title}</span>}>
        {() => <ul className="divide-y rounded-md border">{rows(group)}</ul>}
      </Expandable>
    );
  if (findings.length === 0) return <p className="px-4 py-3 text-muted">No check was run.</p>;
  return (
    <ul aria-label="Checks" className="divide-y">
      {rows(attention)}
      {folded(`${waiting.length} waiting on another check`, waiting)}
      {folded(tally(settled), settled)}
    </ul>
  );
}
