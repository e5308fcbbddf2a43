import { required } from '../../audit/gates/check-map.ts';
import { serverFor, testInventory } from '../support/inventory.ts';
import { npmProject } from '../support/projects.ts';

const { handles, input, retries, cacheScopes, traces, rollback } = required;
export const scenarioIds = [handles, input, retries, cacheScopes, traces, rollback].flat();

export function dualServerProject(name, extra = '') {
  const source = `import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
const mcp = new McpServer({ name: '${name}', version: '1' });
createMcpHandler(() => mcp);
${extra}`;
  return npmProject(name, { '@modelcontextprotocol/server': '2.6.0' }, { 'src/server.ts': source });
}

/** A real dual server with its source, one client, and a test plan on record: everything that its gate asks for. */
export async function readyEstate() {
  const server = await serverFor('dual');
  const estate = testInventory(dualServerProject('quotes'));
  const { ctx } = estate;
  const inventory = {
    servers: [{ name: 'quotes', url: server.url, repository: '.', owner: 'Market data' }],
    clients: [{ name: 'desk', era: 'dual', owner: 'Trading', uses: ['quotes'] }],
  };
  await estate.importEstate(inventory);
  await estate.audit();
  const endpoint = estate.component('quotes').endpoints[0].endpoint.key;
  const recordPlan = (statuses = {}) => {
    const checks = scenarioIds.map((id) => ({
      id,
      status: statuses[id] ?? 'pass',
      detail: 'As staged.',
      exchanges: ['1'],
    }));
    ctx.observe([{ kind: 'verify', place: endpoint, body: { endpoint, target: server.url, checks } }]);
  };
  recordPlan();
  const gate = (subject = 'quotes') => ctx.result().gates.find((each) => each.subject === subject);
  const criterion = (id, subject) => gate(subject).criteria.find((each) => each.id === id);
  const on = (id) => ({ gate: gate().id, revision: gate().revision, criterion: id });
  const unmet = (subject) =>
    gate(subject)
      .criteria.filter(({ met }) => !met)
      .map(({ id }) => id);
  return { ...estate, server, endpoint, inventory, recordPlan, gate, criterion, on, unmet };
}

export function trafficTotal(server, endpoint, era, at, more = {}) {
  const revision = era === 'modern' ? '2026-07-28' : '2025-11-25';
  const times = { firstAt: at, lastAt: at, lastServedAt: at, lastRefusedAt: null };
  return {
    endpoint,
    url: server.url,
    caller: 'desk',
    callerVersion: '1',
    era,
    revision,
    calls: 5,
    ...times,
    features: [],
    ...more,
  };
}
