import type { CheckInfo, CheckResult, SdkFamily } from './check.ts';
import { repeatLine } from './repeat-line.ts';
import { answerOf } from './reply.ts';
import type { Status } from './vocabulary.ts';
import type { Exchange } from './wire.ts';

/** A check's result with its advice and evidence: the same on the screen, in the terminal and in a ticket. */
export interface Finding extends CheckResult, Partial<Pick<CheckInfo, 'level' | 'expected' | 'fix' | 'spec'>> {
  title: string;
  evidence: Exchange[];
  /** A shell line that sends the first request again. */
  curl: string | null;
  /** The checks that are unknown because of this one. */
  blocks: string[];
}

export interface FindingSources {
  infoOf(id: string): CheckInfo | undefined;
  exchanges?: readonly Exchange[];
  sdk?: SdkFamily;
  /** The command of a stdio server. */
  command?: string;
}

export const severityOrder: readonly Status[] = ['fail', 'warn', 'unknown', 'pass', 'not-applicable'];

/** Worst first. */
export function findingsOf(
  checks: readonly CheckResult[],
  { infoOf, exchanges = [], sdk, command }: FindingSources,
): Finding[] {
  const byId = new Map(exchanges.map((exchange) => [exchange.id, exchange]));
  return checks
    .map((check): Finding => {
      const { title = check.id, level, expected, fix, spec, sdkFixes } = infoOf(check.id) ?? {};
      const evidence = check.exchanges.flatMap((id) => byId.get(id) ?? []);
      const forSdk = sdk && sdkFixes?.[sdk];
      return {
        ...check,
        title,
        level,
        expected,
        spec,
        fix: forSdk ? `${fix} Its errors read like ${sdk}: ${forSdk}` : fix,
        evidence,
        curl: evidence[0] ? repeatLine(evidence[0], command) : null,
        blocks: checks.filter(({ rootCause }) => rootCause === check.id).map(({ id }) => id),
      };
    })
    .sort((left, right) => severityOrder.indexOf(left.status) - severityOrder.indexOf(right.status));
}

/** What a person should read: neither passes nor the checks that wait on another. */
export function needingAttention<Result extends CheckResult>(findings: readonly Result[]): Result[] {
  return findings.filter(({ status, rootCause }) => status !== 'pass' && status !== 'not-applicable' && !rootCause);
}

export function tally(checks: readonly CheckResult[]): string {
  const words = {
    fail: 'failed',
    warn: 'warned',
    unknown: 'unknown',
    pass: 'passed',
    'not-applicable': 'not applicable',
  };
  return severityOrder
    .map((status) => [checks.filter((check) => check.status === status).length, words[status]] as const)
    .flatMap(([count, word]) => (count > 0 ? `${count} ${word}` : []))
    .join(', ');
}

const longestSummary = 400;

/** What came back, on one line. */
export function receivedLine(exchange: Exchange): string {
  const { response, failure, stderr } = exchange;
  const message = response?.text ?? answerOf(exchange) ?? response?.messages[0] ?? response?.endpointEvent;
  const body = typeof message === 'string' ? message : JSON.stringify(message);
  const parts = [
    response?.status && `HTTP ${response.status}`,
    body,
    failure,
    stderr && `stderr: ${stderr.trim().slice(-longestSummary / 2)}`,
  ];
  const line = parts.filter(Boolean).join(' · ') || 'nothing';
  return line.length > longestSummary ? `${line.slice(0, longestSummary)}…` : line;
}
