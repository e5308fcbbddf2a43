import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Demo, startDemo } from '../../demo/start.ts';
import type { Work } from '../../model/vocabulary.ts';
import { type Context, type ContextOptions, OpenRegister } from '../context.ts';
import { approve } from '../inventory/approvals.ts';
import { importFiles } from '../inventory/import-files.ts';
import { runAudit } from '../inventory/run-audit.ts';
import { rescanAll } from '../inventory/scanning.ts';
import { savePlan } from '../verify/saved-plans.ts';
import { adoptTwin } from '../verify/twin.ts';

export interface OpenDemo {
  ctx: Context;
  /** Stops its servers and removes all that it wrote. */
  close(): Promise<void>;
}

/** Starts the sample estate and audits it like any other. Its register and approvals are its own, and do not last. */
export async function openDemo(options: Pick<ContextOptions, 'app'>, work: Work): Promise<OpenDemo> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'mcp-estate-demo-')));
  const ctx = new OpenRegister({
    ...options,
    register: join(folder, 'demo.sqlite'),
    approvals: join(folder, 'approvals.sqlite'),
  });
  let demo: Demo | undefined;
  const close = async (): Promise<void> => {
    await ctx.close();
    await demo?.stop();
    await rm(folder, { recursive: true, force: true });
  };
  try {
    work.progress({ message: 'Starting the sample servers' });
    demo = await startDemo(folder);
    await importFiles(ctx, [demo.estateFile], {}, work);
    await rescanAll(ctx, work);
    // Every address and command in it is one of the servers that were just started.
    await approve(ctx, { all: true });
    await runAudit(ctx, work);
    await importFiles(ctx, demo.logs, {}, work);
    for (const plan of demo.plans) await savePlan(ctx, plan);
    adoptTwin(ctx, demo.twin);
    return { ctx, close };
  } catch (error) {
    await close();
    throw error;
  }
}
