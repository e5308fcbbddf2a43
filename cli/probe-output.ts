import { serverChecks } from '../knowledge/checks/server.ts';
import { type Finding, findingsOf, needingAttention, receivedLine, tally } from '../model/findings.ts';
import type { ProbeRun } from '../model/probe.ts';
import { blockedWords, commandOf, probeFacts, probeMarkdown } from '../model/probe-text.ts';
import { printLines, printResult, table } from './output.ts';

export interface ProbePrinting {
  json?: boolean;
  quick?: boolean;
  all?: boolean;
  markdown?: boolean;
  wire?: boolean;
}

type Probed = Pick<ProbeRun, 'report' | 'exchanges'>;

const catalogue = new Map(serverChecks.map((check) => [check.id, check]));

function findingsIn({ report, exchanges }: Probed): Finding[] {
  return findingsOf(report.checks, {
    infoOf: (id) => catalogue.get(id),
    exchanges,
    sdk: report.sdk,
    command: commandOf(report),
  });
}

export function labelled(rows: [string, string | null | undefined | false][], indent: string): string[] {
  const shown = rows.filter(([, value]) => value);
  const width = Math.max(...shown.map(([label]) => label.length));
  return shown.map(([label, value]) => `${indent}${label.padEnd(width)}  ${value}`);
}

export function findingLines(finding: Finding): string[] {
  const { status, id, title, detail, expected, level, fix, spec, curl, evidence } = finding;
  const rows: Parameters<typeof labelled>[0] = [
    ['Found', `${detail} ${blockedWords(finding)}`.trim()],
    ['Expected', `${expected} (${level})`],
    ['Sent', curl],
    ['Came back', evidence[0] && receivedLine(evidence[0])],
    ['Fix', status !== 'unknown' && fix],
    ['Spec', spec],
  ];
  return ['', `${status.toUpperCase()}  ${id}: ${title}`, ...labelled(rows, '  ')];
}

function reportLines(probed: Probed, { all }: ProbePrinting): string[] {
  const { report } = probed;
  const findings = findingsIn(probed);
  const shown = needingAttention(findings);
  const others = findings
    .filter((finding) => !shown.includes(finding))
    .map(({ status, id, detail }) => [status, id, detail]);
  return [
    `${report.target}: ${report.era}`,
    `  ${report.reason}`,
    ...labelled([...probeFacts(report), ['Checks', tally(report.checks)]], '  '),
    ...shown.flatMap(findingLines),
    ...(all && others.length > 0 ? ['', ...table(['status', 'check', 'found'], others)] : []),
    '',
  ];
}

/** Advice and the `curl` line are added only where there is something to act on. */
function documentOf(probed: Probed, { wire }: ProbePrinting): object {
  const { report, exchanges } = probed;
  const advised = new Map(
    needingAttention(findingsIn(probed)).map(({ evidence, blocks, ...finding }) => [
      finding.id,
      { ...finding, received: evidence[0] && receivedLine(evidence[0]) },
    ]),
  );
  return {
    ...report,
    checks: report.checks.map((check) => advised.get(check.id) ?? check),
    ...(wire && { exchanges }),
  };
}

export function printProbes(all: readonly Probed[], options: ProbePrinting): void {
  if (options.json) {
    printResult(options, { endpoints: all.map((probed) => documentOf(probed, options)) }, () => []);
  } else if (options.markdown) {
    printLines(all.flatMap((probed) => probeMarkdown(probed.report, findingsIn(probed))));
  } else if (options.quick) {
    printLines(
      table(
        ['endpoint', 'era', 'reason'],
        all.map(({ report }) => [report.target, report.era, report.reason]),
      ),
    );
  } else {
    printLines(all.flatMap((probed) => reportLines(probed, options)));
  }
}
