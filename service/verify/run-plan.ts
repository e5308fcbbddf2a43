import { randomUUID } from 'node:crypto';
import { allUnknown, judgeScenarios, whyNotRun } from '../../audit/scenarios/judge-scenarios.ts';
import type { CheckResult } from '../../model/check.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { at } from '../../model/reply.ts';
import { toolsIn, type VerifyRun } from '../../model/scenario.ts';
import type { Work } from '../../model/vocabulary.ts';
import { addressOf, counted } from '../../model/wording.ts';
import { secretsIn } from '../../scanners/secrets/describe-endpoint.ts';
import { redactText } from '../../scanners/secrets/redact.ts';
import { isSecretName } from '../../scanners/secrets/redact-shapes.ts';
import { checkCalls } from '../../scanners/verify/check-calls.ts';
import { Opening } from '../../scanners/verify/opening.ts';
import { Run } from '../../scanners/verify/run.ts';
import { playScenarios } from '../../scanners/verify/scenarios/all.ts';
import { credentialsIn, timelineOf } from '../../scanners/verify/timeline.ts';
import type { Context } from '../context.ts';
import { componentsNamed } from '../find-component.ts';
import { registerEndpoint } from '../inventory/entries.ts';
import { reach } from '../probe/reach.ts';
import type { Prepared } from './prepare.ts';
import { type Coverage, withStandingFailures } from './standing-failures.ts';
import { approveNonProduction, type PlanTarget } from './target.ts';

export interface Consent {
  /** The server that the user confirmed, by its name or address. */
  confirm?: string;
  /** Do not ask again for this server, on this machine. */
  nonProduction?: boolean;
}

const everyone = ['first', 'second', 'otherAudience', 'expired', 'underScoped'] as const;

function requireConsent(
  ctx: Context,
  { dryRun, document, target, values }: Prepared,
  { confirm, nonProduction }: Consent,
): void {
  const named = confirm === undefined ? [] : componentsNamed(ctx.result(), confirm, 'server');
  const isNamed =
    named.length === 1 && named[0]?.endpoints.some(({ endpoint }) => endpoint.key === target.endpoint.key);
  const isConfirmed =
    isNamed || [target.name, document.value.server, addressOf(target.endpoint)].includes(confirm ?? '');
  if (confirm !== undefined && !isConfirmed)
    throw new UserError(`The plan is for ${target.name}, which is not the server that you confirmed.`);
  if (dryRun.needsConfirmation && !isConfirmed) {
    const why = dryRun.standing === 'production' ? 'registered as production' : 'not approved as non-production';
    throw new UserError(
      `${target.name} is ${why}: read the calls with --dry-run, then add --confirm "${target.name}".`,
    );
  }
  if (!nonProduction) return;
  if (dryRun.standing === 'production')
    throw new UserError(`${target.name} is registered as production, so it cannot be approved as anything else.`);
  approveNonProduction(ctx, document.value, target, values);
}

/** Runs a plan's scenarios, and stores the result unless the run could not start or was interrupted. */
export async function runPlan(ctx: Context, prepared: Prepared, consent: Consent, work: Work): Promise<VerifyRun> {
  requireConsent(ctx, prepared, consent);
  const { document, target } = prepared;
  const plan = document.value;
  const marker = `secret-${randomUUID()}`;
  const values = { ...prepared.values, '${secret}': marker };
  const run = new Run(plan, await reach(target.written, work.signal), values, work);
  const endpoints = everyone.map((who) => run.endpointOf(who));
  const credentials = credentialsIn(endpoints);
  const secrets = JSON.stringify(plan).includes('${secret}') ? [...credentials, marker] : credentials;
  const named = Object.entries(prepared.values).filter(
    ([name]) => /^\$\{keychain:/.test(name) || isSecretName(name.slice(2, -1)),
  );
  const hidden = [
    ...secrets,
    ...run.target.secrets,
    ...named.map(([, value]) => String(value)),
    ...[run.target.live, ...endpoints].flatMap(secretsIn),
  ];
  const finished = (checks: CheckResult[], stopped: string | null): VerifyRun => ({
    target: addressOf(target.endpoint),
    checks: checks.map((check) => ({ ...check, detail: redactText(check.detail, hidden) })),
    timeline: timelineOf(run.steps, hidden, checks),
    stopped: stopped && redactText(stopped, hidden),
  });
  const stoppedBy = (reason: string): VerifyRun => finished(allUnknown(reason), reason);

  let result: VerifyRun;
  try {
    work.progress({ message: 'Checking the plan against the server' });
    const opening = new Opening(run);
    const failed = await opening.discover();
    work.signal.throwIfAborted();
    if (failed) return stoppedBy(whyNotRun(failed));
    checkCalls(document, toolsIn(run.opening), values);
    await opening.compareIdentities();
    const trials = await playScenarios(run);
    await opening.confirmIdentities();
    work.signal.throwIfAborted();
    const { isHttp, stderr } = run;
    result = finished(
      judgeScenarios({ plan, isHttp, opening: run.opening, trials, credentials, secrets, stderr }),
      null,
    );
  } catch (error) {
    if (!work.signal.aborted)
      throw error instanceof UserError ? new UserError(redactText(error.message, hidden)) : error;
    await run.close();
    const made = run.steps.filter(({ call }) => call.method === 'tools/call').length;
    return stoppedBy(`Interrupted after ${counted(made, 'tool call')}, which are not undone. Nothing was stored.`);
  } finally {
    await run.close();
  }
  const coverage = {
    planned: prepared.dryRun.calls,
    tools: toolsIn(run.opening).map((tool) => String(at(tool, 'name'))),
    undrilled: plan.rollback?.except ?? [],
  };
  return store(ctx, target, result, coverage).then(
    () => result,
    (error) => ({ ...result, stopped: `The result was not stored: ${messageOf(error)}` }),
  );
}

async function store(
  ctx: Context,
  { endpoint, written }: PlanTarget,
  run: VerifyRun,
  coverage: Coverage,
): Promise<void> {
  const { target, timeline } = run;
  const known = ctx
    .result()
    .components.flatMap(({ endpoints }) => endpoints)
    .find((state) => state.endpoint.key === endpoint.key);
  if (!known) await registerEndpoint(ctx, written);
  const body = { endpoint: endpoint.key, target, ...withStandingFailures(run, known?.verify?.body, coverage) };
  ctx.observe([{ kind: 'verify', place: endpoint.key, body, exchanges: timeline.map(({ said, ...entry }) => entry) }]);
}
