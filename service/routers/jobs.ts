import { z } from 'zod';
import { procedure, router } from '../trpc.ts';

const Job = z.object({ id: z.string() });

export const jobsRouter = router({
  get: procedure.input(Job).query(({ ctx, input }) => ctx.jobs.get(input.id)),
  running: procedure.query(({ ctx }) => ctx.jobs.running().map(({ id, title, progress }) => ({ id, title, progress }))),
  cancel: procedure.input(Job).mutation(({ ctx, input }) => ctx.jobs.cancel(input.id)),
});
