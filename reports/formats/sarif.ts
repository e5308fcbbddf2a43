import { hash } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Log, ReportingDescriptor, Result } from 'sarif';
import { modernRevision, specLink } from '../../knowledge/revisions.ts';
import type { Component } from '../../model/estate.ts';
import { unique, uniqueBy } from '../../model/lists.ts';
import { productName, productVersion } from '../../model/product.ts';
import type { Evidence } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { aboutReport } from '../about.ts';
import { findingsIn } from '../findings.ts';
import type { Report } from '../report.ts';

type Place = Pick<Evidence, 'source' | 'file' | 'line'>;

interface Issue {
  rule: ReportingDescriptor;
  level: Result.level;
  message: string;
  /** What it is about, without a line number, so that it is the same issue after the file is edited. */
  key: string;
  place: Place | undefined;
}

const rule = (id: string, title: string, help: string, helpUri: string | undefined): ReportingDescriptor => ({
  id,
  shortDescription: { text: title },
  help: { text: help },
  helpUri,
});

/** SARIF 2.1.0. Code review tools refuse a result that has no file, so those are counted in a notification. */
export function sarifOf(report: Report): string {
  const all = [...deprecationIssues(report), ...eraIssues(report), ...pairingIssues(report), ...checkIssues(report)];
  const issues = all.filter(({ place }) => place?.file);
  const sources = unique(issues.map(({ place }) => place?.source ?? ''));
  const baseIds = new Map(sources.map((source, at) => [source, `SOURCE${at + 1}`]));
  const notes = [
    ...(all.length > issues.length
      ? [`${counted(all.length - issues.length, 'finding')} with no file to point to: see the audit report.`]
      : []),
    ...report.unexamined.map(({ subject, what, why }) => `Not examined in ${subject}: ${what}. ${why}`),
  ];
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: productName,
            version: productVersion,
            rules: uniqueBy(
              issues.map((each) => each.rule),
              ({ id }) => id,
            ),
          },
        },
        invocations: [
          {
            executionSuccessful: true,
            toolExecutionNotifications: unique(notes).map((note) => ({
              level: 'warning',
              message: { text: literal(note) },
            })),
          },
        ],
        originalUriBaseIds: Object.fromEntries(
          [...baseIds].map(([source, id]) => [
            id,
            {
              uri: isAbsolute(source) ? pathToFileURL(`${source}/`).href : undefined,
              description: { text: literal(source) },
            },
          ]),
        ),
        results: issues.map((issue) => resultOf(issue, baseIds.get(issue.place?.source ?? ''))),
        properties: Object.fromEntries(aboutReport(report)),
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** In a message, square brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}

function resultOf({ rule, level, message, key, place }: Issue, uriBaseId: string | undefined): Result {
  const uri = place?.file?.split('/').map(encodeURIComponent).join('/');
  return {
    ruleId: rule.id,
    level,
    message: { text: literal(message) },
    locations: [
      { physicalLocation: { artifactLocation: { uri, uriBaseId }, region: { startLine: place?.line || 1 } } },
    ],
    partialFingerprints: { 'finding/v1': hash('sha256', `${rule.id} ${key} ${place?.file}`).slice(0, 32) },
  };
}

/** The line that decides its era, or else the manifest that names its SDK. */
function placeIn({ side, sdks, places }: Component): Place | undefined {
  const files = [...side.evidence, ...sdks.map(({ evidence }) => evidence)].filter(({ file }) => file && file !== '.');
  const config = places.find(({ host }) => host);
  return files.find(({ line }) => line) ?? files[0] ?? (config && { ...config, line: config.line ?? undefined });
}

function deprecationIssues({ result }: Report): Issue[] {
  return result.deprecations.flatMap((item) => {
    const { id, feature, title, state, replacement, spec, component, owner, earliestRemoval, overdue } = item;
    const when =
      state === 'removed' ? `removed in ${earliestRemoval}` : `deprecated, and may be removed from ${earliestRemoval}`;
    const inFiles = item.uses.filter(({ evidence }) => evidence.file);
    return (inFiles.length > 0 ? inFiles : item.uses.slice(0, 1)).map(
      ({ evidence, context }): Issue => ({
        rule: rule(`feature.${feature}`, `${title}: ${state}`, `Replacement: ${replacement}.`, spec),
        level: context === 'test' || context === 'example' ? 'note' : overdue ? 'error' : 'warning',
        message: `${title}, used by ${component}: ${when}. Replacement: ${replacement}. Owner: ${owner ?? 'none'}.`,
        key: `${id} ${evidence.summary}`,
        place: evidence,
      }),
    );
  });
}

function eraIssues({ inUse }: Report): Issue[] {
  const titles = {
    legacy: `Does not speak ${modernRevision}`,
    mixed: 'Replicas disagree',
    unknown: 'The era is not known',
  };
  return inUse.flatMap((component): Issue[] => {
    const { id, name, era, side } = component;
    if (era === 'modern' || era === 'dual') return [];
    const help = `Speak ${modernRevision} beside legacy, then scan or probe again.`;
    return [
      {
        rule: rule(`era.${era}`, titles[era], help, specLink('basic/versioning')),
        level: era === 'mixed' ? 'error' : 'warning',
        message: `The era of ${name} is ${era}. ${side.reason}`,
        key: id,
        place: placeIn(component),
      },
    ];
  });
}

function pairingIssues({ result, whole }: Report): Issue[] {
  const byId = new Map(whole.components.map((component) => [component.id, component]));
  return result.cells.flatMap(({ id, client, server, clientId, serverId, verdict, reason, fix }): Issue[] => {
    if (verdict === 'works') return [];
    const parties = fix?.side === 'server' ? [serverId, clientId] : [clientId, serverId];
    return [
      {
        rule: rule(
          `pairing.${verdict}`,
          `A pairing in use: ${verdict}`,
          'The message names the fix.',
          specLink('basic/versioning'),
        ),
        level: verdict === 'breaks' ? 'error' : 'warning',
        message: `${client} with ${server}: ${verdict}. ${reason} ${fix?.change ?? ''}`.trim(),
        key: id,
        place: parties.map((party) => placeIn(byId.get(party) as Component)).find(Boolean),
      },
    ];
  });
}

function checkIssues(report: Report): Issue[] {
  return findingsIn(report).map(({ id, title, expected, spec, status, detail, fix, run }) => ({
    rule: rule(id, title, expected ?? title, spec),
    level: status === 'fail' ? 'error' : 'warning',
    message: `${run.component.name}: ${status}. ${detail} ${(status !== 'unknown' && fix) || ''}`.trim(),
    key: `${run.component.id} ${run.evidence.summary}`,
    place: placeIn(run.component),
  }));
}
