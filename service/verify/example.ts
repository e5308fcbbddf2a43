import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startMarketData } from '../../demo/market-data/deployment.ts';
import { examplePlan } from '../../demo/market-data/plan.ts';
import { Issuer } from '../../demo/market-data/tokens.ts';
import type { VerifyRun } from '../../model/scenario.ts';
import type { Work } from '../../model/vocabulary.ts';
import { withContext } from '../context.ts';
import { preparePlan } from './prepare.ts';
import { runPlan } from './run-plan.ts';
import { faultNamed } from './twin.ts';

/** Starts the worked example with these faults and runs its plan, in a register that does not last. */
export async function runExample(faults: readonly string[], work: Work): Promise<VerifyRun> {
  const issuer = new Issuer();
  Object.assign(process.env, issuer.variables);
  const server = await startMarketData(issuer, faults.map(faultNamed));
  const folder = await mkdtemp(join(tmpdir(), 'mcp-estate-example-'));
  const plan = { text: examplePlan(server.url, server), fileName: 'The example plan', folder };
  const scratch = { register: join(folder, 'example.sqlite'), approvals: join(folder, 'approvals.sqlite') };
  try {
    return await withContext(scratch, async (ctx) => runPlan(ctx, await preparePlan(ctx, plan), {}, work));
  } finally {
    await server.close();
    await rm(folder, { recursive: true, force: true });
  }
}
