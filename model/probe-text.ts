import { type Finding, needingAttention, receivedLine, tally } from './findings.ts';
import type { ProbeReport } from './probe.ts';
import { counted } from './wording.ts';

export function commandOf({ transport, target }: ProbeReport): string | undefined {
  return transport === 'stdio' ? target : undefined;
}

/** What was found, as labels and values. What is not known is left out. */
export function probeFacts(report: ProbeReport): [label: string, value: string][] {
  const { identity, tools, era, knownToWork } = report;
  const offered = (isOffered: boolean | null): string => (isOffered === null ? 'unknown' : isOffered ? 'yes' : 'no');
  const facts: [string, string | null | false][] = [
    ['Server', identity && `${identity.name} ${identity.version}`.trim()],
    ['Transport', (era !== 'unknown' || knownToWork !== null) && report.transport],
    ['Revisions', report.versions.join(', ')],
    ['Capabilities', report.capabilities.join(', ')],
    ['Extensions', report.extensions.join(', ')],
    ['Tools', tools && String(tools.length)],
    ['Authentication', report.authentication !== 'unknown' && report.authentication],
    [
      'Issuers',
      report.authorizationServers
        .map(
          ({ issuer, rfc9207, cimd, dcr }) =>
            `${issuer} (RFC 9207: ${offered(rfc9207)}, CIMD: ${offered(cimd)}, DCR: ${offered(dcr)})`,
        )
        .join('; '),
    ],
    ['Old features', report.features.map(({ feature }) => feature).join(', ')],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

export function blockedWords({ blocks }: Finding): string {
  return blocks.length > 0 ? `${counted(blocks.length, 'other check')} cannot be judged until this is settled.` : '';
}

/** A server's words stay words in a ticket: no link, image, mention or markup. */
function inert(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]+/gu, ' ').replace(/[\\`*_[\]<>|#!~&@]|:(?=\/\/)|(?<=www)\./g, '\\$&');
}

function fenced(text: string): string[] {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return [fence, text.replace(/[\p{Cc}\p{Cf}]+/gu, ' '), fence, ''];
}

export function probeMarkdown(report: ProbeReport, findings: readonly Finding[]): string[] {
  return [
    `## ${inert(report.target)}: ${report.era}`,
    '',
    inert(report.reason),
    '',
    ...probeFacts(report).map(([label, value]) => `- **${label}:** ${inert(value)}`),
    `- **Checks:** ${tally(report.checks)}`,
    '',
    ...needingAttention(findings).flatMap((finding) => [
      `### ${finding.status.toUpperCase()}: ${finding.title} (\`${finding.id}\`)`,
      '',
      `${inert(finding.detail)} ${blockedWords(finding)}`.trim(),
      '',
      `- **Expected (${finding.level}):** ${inert(finding.expected ?? '')}`,
      ...(finding.status === 'unknown' ? [] : [`- **Fix:** ${inert(finding.fix ?? '')}`]),
      `- **Specification:** <${finding.spec}>`,
      '',
      ...(finding.curl ? ['Sent:', '', ...fenced(finding.curl)] : []),
      ...(finding.evidence[0] ? ['Came back:', '', ...fenced(receivedLine(finding.evidence[0]))] : []),
    ]),
  ];
}

export interface Difference {
  what: string;
  before: string | null;
  after: string | null;
}

/** A quick probe looks at less, so against one only the era is compared. */
export function differencesBetween(before: ProbeReport, after: ProbeReport): Difference[] {
  const hasTools = before.tools !== null && after.tools !== null;
  const factsOf = (report: ProbeReport): Map<string, string> => {
    if (before.quick || after.quick) return new Map([['Era', report.era]]);
    return new Map([
      ['Era', report.era],
      ...probeFacts(report),
      ...((hasTools && report.tools) || []).map(({ name }) => [`Tool ${name}`, 'listed'] as const),
      ...report.checks.map(({ id, status }) => [id, status] as const),
    ]);
  };
  const [was, is] = [factsOf(before), factsOf(after)];
  return [...new Set([...is.keys(), ...was.keys()])]
    .map((what) => ({ what, before: was.get(what) ?? null, after: is.get(what) ?? null }))
    .filter((row) => row.before !== row.after);
}
