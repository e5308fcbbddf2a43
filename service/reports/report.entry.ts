import { withContext } from '../context.ts';
import { asWorker } from '../in-worker.ts';
import { makeReport, type ReportOrder } from './make-report.ts';

await asWorker((order: ReportOrder & { register: string }, work) =>
  withContext(order, (ctx) => makeReport(ctx, order, work)),
);
