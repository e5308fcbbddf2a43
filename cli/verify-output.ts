import { checkInfo } from '../knowledge/checks/index.ts';
import type { CheckResult } from '../model/check.ts';
import { tally } from '../model/findings.ts';
import type { TimelineEntry, VerifyRun } from '../model/scenario.ts';
import { callWords, endingWords, senderWords } from '../model/scenario-words.ts';
import type { DryRun } from '../service/verify/prepare.ts';
import { table } from './output.ts';

export function dryRunLines({ server, addresses, variables, listens, tools, calls }: DryRun): string[] {
  const facts = { 'Sends to': addresses, 'Runs the tools': tools, Reads: variables, 'Listens on': listens };
  return [
    `The plan for ${server} may make these calls, some of them several times.`,
    ...Object.entries(facts).flatMap(([label, items]) => (items.length > 0 ? `  ${label}: ${items.join(', ')}` : [])),
    '',
    ...table(
      ['step', 'who', 'purpose', 'call'],
      calls.map((call) => [call.id, senderWords(call), call.purpose, `${callWords(call)} ${call.arguments ?? ''}`]),
    ),
  ];
}

function timelineLines(timeline: readonly TimelineEntry[]): string[] {
  return table(
    ['ms', 'who', 'call', 'purpose', 'came back'],
    timeline.map((entry) => [
      entry.sentAt,
      senderWords(entry.call),
      callWords(entry.call),
      entry.call.purpose,
      endingWords(entry),
    ]),
  );
}

function findingLines({ id, status, detail, exchanges }: CheckResult, timeline: readonly TimelineEntry[]): string[] {
  const info = checkInfo(id);
  const shown = timeline.filter((entry) => exchanges.includes(entry.id));
  const lines = [
    detail,
    ...(shown.length > 0 ? timelineLines(shown) : []),
    ...(status === 'unknown' ? [] : [`Fix: ${info?.fix}`]),
  ];
  return ['', `${status.toUpperCase()}  ${id}: ${info?.title}`, ...lines.map((line) => `  ${line}`)];
}

export function runLines({ target, checks, timeline, stopped }: VerifyRun, showsTimeline?: boolean): string[] {
  if (stopped && checks.every(({ status }) => status === 'unknown'))
    return ['Sent so far:', ...timelineLines(timeline)];
  const needsDetail = ({ status, exchanges }: CheckResult): boolean =>
    status === 'fail' || status === 'warn' || (status === 'unknown' && exchanges.length > 0);
  const others = checks.filter((check) => !needsDetail(check));
  return [
    ...(showsTimeline ? [...timelineLines(timeline), ''] : []),
    ...table(
      ['status', 'check', 'found'],
      others.map(({ status, id, detail }) => [status, id, detail]),
    ),
    ...checks.filter(needsDetail).flatMap((check) => findingLines(check, timeline)),
    '',
    `${target}: ${tally(checks)}`,
  ];
}
