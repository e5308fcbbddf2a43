import type { z } from 'zod';
import { knowledgeDate } from '../../knowledge/revisions.ts';
import { productName, productVersion } from '../../model/product.ts';
import { evidenceAge } from '../about.ts';
import { areasOf } from '../areas.ts';
import type { Report } from '../report.ts';
import { ReportJson } from './json-schema.ts';

export function jsonOf(report: Report): string {
  const { result, scope, runs, unexamined, comparison } = report;
  const whole: z.input<typeof ReportJson> = {
    ...result,
    format: 'mcp-estate-report',
    schemaVersion: 1,
    product: { name: productName, version: productVersion },
    knowledgeDate,
    scope,
    evidenceAge: evidenceAge(report),
    areas: areasOf(report),
    components: result.components.map((component) => {
      const { basis, reason, evidence } = component.side;
      return { ...component, basis, reason, evidence };
    }),
    runs: runs.map((run) => ({ ...run, componentId: run.component.id })),
    sources: result.sources.map(({ source, scan, gap }) => ({
      ...source,
      scannedAt: scan?.lastAt ?? null,
      failure: gap?.body.reason ?? null,
    })),
    notExamined: unexamined,
    decisions: report.decisions(),
    comparison,
  };
  return `${JSON.stringify(ReportJson.parse(whole))}\n`;
}
