import { z } from 'zod';
import { componentTraffic } from '../traffic/component-traffic.ts';
import { importLog } from '../traffic/import-log.ts';
import { runningTaps, startTap } from '../traffic/running-taps.ts';
import { findTrace } from '../traffic/trace.ts';
import { procedure, router } from '../trpc.ts';

const text = z.string().trim();

export const trafficRouter = router({
  component: procedure.input(z.object({ id: z.string() })).query(({ ctx, input }) => componentTraffic(ctx, input.id)),
  trace: procedure.input(z.object({ id: text })).query(({ ctx, input }) => findTrace(ctx, input.id)),
  importLog: procedure
    .input(z.object({ file: text.min(1), server: text.optional(), fields: z.record(text, text).optional() }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Importing a log', (work) => importLog(ctx, input.file, { ...input, inApp: true }, work)),
    ),
  taps: procedure.query(({ ctx }) => runningTaps(ctx)),
  startTap: procedure
    .input(z.object({ url: text.min(1), port: z.int().min(0).max(65_535).optional(), server: text.optional() }))
    .mutation(({ ctx, input }) => startTap(ctx, input)),
});
