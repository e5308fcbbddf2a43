import { dayOf } from '../../model/time.ts';
import { aboutReport } from '../about.ts';
import { gateName } from '../gate-tables.ts';
import type { Report } from '../report.ts';
import { lines, nameIn } from '../table.ts';
import { escapeMarkup as escaped } from './look.ts';

interface Case {
  name: string;
  outcome: 'passed' | 'failure' | 'skipped';
  /** The status or verdict. */
  type: string;
  message: string;
}

interface Suite {
  name: string;
  cases: Case[];
}

const nothingJudged: Suite = {
  name: 'Register',
  cases: [
    { name: 'Something was judged', outcome: 'failure', type: 'unknown', message: 'There is no gate and no pairing.' },
  ],
};

/** A suite for each rollout gate and one for the pairings. Unknown is a failure, as it is for a gate. */
export function junitOf(report: Report): string {
  const { gates, cells, asOf } = report.result;
  const pairings = cells.map(
    ({ client, server, environment, verdict, reason, fix }): Case => ({
      name: `${client} with ${nameIn(server, environment)}`,
      outcome: verdict === 'breaks' || verdict === 'unknown' ? 'failure' : 'passed',
      type: verdict,
      message: lines(reason, fix?.change),
    }),
  );
  const gateSuites = gates.map(
    (gate): Suite => ({
      name: `Gate: ${gateName(gate)}`,
      cases: gate.criteria.map(({ title, status, met, detail, next, waiver }) => {
        const isWaived = met && (status === 'fail' || status === 'unknown');
        return {
          name: title,
          outcome: !met ? 'failure' : isWaived || status === 'not-applicable' ? 'skipped' : 'passed',
          type: status,
          message: lines(isWaived && `Waived until ${waiver?.expires} by ${waiver?.approver}.`, detail, next),
        };
      }),
    }),
  );
  const judged = [{ name: 'Pairings', cases: pairings }, ...gateSuites].filter(({ cases }) => cases.length > 0);
  const suites = judged.length > 0 ? judged : [nothingJudged];
  const properties = aboutReport(report).map(([name, value]) => `<property name="${name}" value="${escaped(value)}"/>`);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="MCP migration, ${dayOf(asOf)}" ${counts(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ name, cases }, at) => [
      `<testsuite name="${escaped(name)}" ${counts(cases)} timestamp="${asOf.slice(0, 19)}">`,
      ...(at === 0 ? [`<properties>${properties.join('')}</properties>`] : []),
      ...cases.map((each) => caseXml(name, each)),
      '</testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}

function counts(cases: readonly Case[]): string {
  const of = (outcome: Case['outcome']): number => cases.filter((each) => each.outcome === outcome).length;
  return `tests="${cases.length}" failures="${of('failure')}" errors="0" skipped="${of('skipped')}" time="0"`;
}

function caseXml(suite: string, { name, outcome, type, message }: Case): string {
  const said = escaped(`${type}: ${message}`);
  const inside = {
    passed: `<system-out>${said}</system-out>`,
    skipped: `<skipped message="${said}"/>`,
    failure: `<failure type="${type}" message="${said}"/>`,
  };
  return `<testcase classname="${escaped(suite)}" name="${escaped(name)}" time="0">${inside[outcome]}</testcase>`;
}
