import type { ReportChoice, ReportFormat } from '../../model/report.ts';
import type { AuditResult } from '../../model/result.ts';
import type { Work } from '../../model/vocabulary.ts';
import { render } from '../../reports/render.ts';
import type { Context } from '../context.ts';
import { buildReport } from './build-report.ts';

export interface ReportOrder extends ReportChoice {
  format: ReportFormat;
}

export interface MadeReport extends Pick<AuditResult, 'asOf' | 'summary'> {
  content: Uint8Array;
}

export async function makeReport(ctx: Context, order: ReportOrder, work: Work): Promise<MadeReport> {
  work.progress({ message: 'Reading the register' });
  const report = buildReport(ctx, order);
  work.progress({ message: 'Writing the report' });
  const content = await render(order.format, report, work);
  const { asOf, summary } = report.result;
  return { asOf, summary, content: typeof content === 'string' ? Buffer.from(content) : content };
}
