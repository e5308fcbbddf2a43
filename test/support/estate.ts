import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { api as router } from '../../service/api.ts';
import { OpenRegister } from '../../service/context.ts';
import { createCallerFactory } from '../../service/trpc.ts';
import { folderWith } from './files.ts';

/** The real service on a real register. Only the clock is a stand-in: each reading is a millisecond later. */
export function testEstate(day = '2027-01-04') {
  let time = 0;
  const clock = {
    set(to) {
      time = Date.parse(`${to}T09:00:00Z`);
    },
  };
  clock.set(day);
  const register = join(folderWith(), 'register.sqlite');
  const ctx = new OpenRegister({ register, actor: 'lead', now: () => new Date(time++).toISOString() });
  onTestFinished(() => ctx.close());
  /** Waits for a job, and gives its result or throws its error. */
  const finish = async (handle) => {
    const job = await ctx.jobs.finished(await handle);
    if (job.error) throw new Error(job.error);
    return job.result;
  };
  return { api: createCallerFactory(router)(ctx), ctx, clock, register, finish };
}
