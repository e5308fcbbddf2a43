import { join } from 'node:path';

import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';

export const today = new Date().toISOString().slice(0, 10);

/** A client on SDK v1 that uses sampling, beside a manifest that cannot be read. */
export function checkouts(more = {}) {
  return folderWith({
    'desk-agent/package.json': { name: 'desk-agent', dependencies: { '@modelcontextprotocol/sdk': '1.20.0' } },
    'desk-agent/agent.ts': [
      "import { Client } from '@modelcontextprotocol/sdk/client/index.js';",
      "import { CreateMessageRequestSchema } from '@modelcontextprotocol/sdk/types.js';",
      "const client = new Client({ name: 'desk-agent', version: '1.0.0' });",
      'client.setRequestHandler(CreateMessageRequestSchema, answer);',
    ].join('\n'),
    'broken/package.json': '{ "dependencies": { "@modelcontextprotocol/sdk": ',
    ...more,
  });
}

/** Two live servers, a vendor's server that is only declared, and a legacy client of all three, audited for real. */
export async function smallEstate() {
  const estate = testEstate(today);
  const { api, finish } = estate;
  const [modern, dual] = await Promise.all([serverFor('modern'), serverFor('dual')]);
  await api.register.add({ name: 'quotes', url: modern.url, environment: 'production', owner: 'Market data' });
  await api.register.add({ name: 'ledger', url: dual.url, environment: 'production', era: 'legacy' });
  await api.register.add({ name: 'vendor-news', environment: 'staging', era: 'legacy', downstream: 'Newswire' });
  await api.register.add({
    name: 'desk-agent',
    kind: 'client',
    owner: 'Trading',
    repository: join(checkouts(), 'desk-agent'),
    uses: ['quotes', 'ledger', 'vendor-news'],
  });
  await finish(api.sources.audit());
  const component = (name) => estate.ctx.result().components.find((each) => each.name === name);
  return { ...estate, component };
}

/** The names in the first column that holds links. */
export function namesIn(page, table) {
  return page
    .getByRole('table', { name: table, exact: true })
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => row.querySelector('a').textContent));
}
