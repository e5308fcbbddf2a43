import { onTestFinished } from 'vitest';
import { startMarketData } from '../../demo/market-data/deployment.ts';
import { examplePlan } from '../../demo/market-data/plan.ts';
import { Issuer } from '../../demo/market-data/tokens.ts';
import { preparePlan } from '../../service/verify/prepare.ts';
import { runPlan } from '../../service/verify/run-plan.ts';
import { testEstate } from '../support/estate.ts';

/** Planted in every token. */
export const marker = 'PLANTED7MARKER';
export const issuer = new Issuer(marker);
Object.assign(process.env, issuer.variables);

export const identities = `identities:
  rates-desk: { headers: { Authorization: "Bearer \${env:MCP_ESTATE_DEMO_RATES_DESK_TOKEN}" } }
  equity-desk: { headers: { Authorization: "Bearer \${env:MCP_ESTATE_DEMO_EQUITY_DESK_TOKEN}" } }
`;

export async function marketData(...faults) {
  const server = await startMarketData(issuer, faults);
  onTestFinished(server.close);
  return { ...server, plan: examplePlan(server.url, server) };
}

export async function verify(text, { ctx = testEstate().ctx, signal = new AbortController().signal, ...consent } = {}) {
  const prepared = await preparePlan(ctx, { text, fileName: 'plan.yaml', folder: process.cwd() });
  const result = await runPlan(ctx, prepared, consent, { signal, progress() {} });
  const check = (id) => result.checks.find((each) => each.id === id);
  const having = (...statuses) => result.checks.filter(({ status }) => statuses.includes(status));
  return {
    ...result,
    dryRun: prepared.dryRun,
    check,
    having,
    ids: (...statuses) => having(...statuses).map(({ id }) => id),
  };
}
