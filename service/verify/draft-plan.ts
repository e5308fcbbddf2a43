import { whyNotRun } from '../../audit/scenarios/judge-scenarios.ts';
import { UserError } from '../../model/errors.ts';
import type { Plan } from '../../model/plan.ts';
import { resultIn, toolsIn } from '../../model/scenario.ts';
import type { Work } from '../../model/vocabulary.ts';
import { secretsIn } from '../../scanners/secrets/describe-endpoint.ts';
import { redactText } from '../../scanners/secrets/redact.ts';
import { draftPlan } from '../../scanners/verify/draft.ts';
import { Opening } from '../../scanners/verify/opening.ts';
import { Run } from '../../scanners/verify/run.ts';
import type { Context } from '../context.ts';
import { reach } from '../probe/reach.ts';
import { findTarget } from './target.ts';

/** Reads a server's list of tools, and runs none. */
export async function draftFor(
  ctx: Context,
  { server, headers }: { server: Plan['server']; headers?: Record<string, string> },
  work: Work,
): Promise<string> {
  const { written, endpoint } = await findTarget(ctx, server, process.cwd());
  const target = await reach(
    'url' in written ? { ...written, headers: { ...written.headers, ...headers } } : written,
    work.signal,
  );
  const run = new Run({ server }, target, {}, work);
  try {
    const failed = await new Opening(run).discover();
    if (failed) throw new UserError(whyNotRun(failed).replace('Not judged', 'No plan was drafted'));
    const shown = typeof server === 'string' ? server : { command: endpoint.command ?? [] };
    const draft = draftPlan({
      server: shown,
      capabilities: resultIn(run.opening[0]).capabilities,
      tools: toolsIn(run.opening),
    });
    return redactText(draft, secretsIn(target.live));
  } finally {
    await run.close();
  }
}
