import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { serverFor, testInventory } from '../support/inventory.ts';
import { inFolder, samplingServer, v1Client } from '../support/projects.ts';

/** `testInventory`, with exports and imports. */
export function reporting(files = {}) {
  const estate = testInventory(files);
  const { api, finish, path, write } = estate;
  const exported = async (name, choice = {}) => {
    await finish(api.reports.save({ path: path(name), ...choice }));
    return readFileSync(path(name));
  };
  return {
    ...estate,
    exported,
    json: async (choice, name = 'report.json') => JSON.parse(await exported(name, choice)),
    rows: async (choice) => parse(await exported('register.csv', choice), { columns: true, bom: true }),
    /** Takes a file's content, or rows to write as CSV. */
    async importSheet(content, name = 'sheet.csv') {
      write({ [name]: Array.isArray(content) ? stringify(content, { header: true }) : content });
      return (await finish(api.sources.importFile({ path: path(name) }))).summary.join(' ');
    },
    decisions: () => estate.ctx.records().decisions.length,
    entered: () =>
      Object.fromEntries(
        estate.ctx.result().components.flatMap(({ id, declared }) => (declared.name ? [[id, declared]] : [])),
      ),
  };
}

export const secret = 'sk-live-9f8e7d6c5b4a39281706f5e4d3c2b1a0';

/** Real servers, probed: a legacy client breaks with a modern server, and one server is never reached. */
export async function auditedEstate(day) {
  const [legacy, modern] = await Promise.all([serverFor('legacy-sessions'), serverFor('modern')]);
  const estate = reporting({ ...inFolder('desk', v1Client('desk')), ...inFolder('ledger', samplingServer('ledger')) });
  if (day) estate.clock.set(day);
  await estate.importEstate({
    servers: [
      {
        name: 'ledger',
        url: `${legacy.url}?token=${secret}`,
        repository: './ledger',
        environment: 'production',
        owner: 'Finance',
      },
      {
        name: 'quotes',
        url: modern.url,
        headers: { 'X-Api-Key': secret },
        environment: 'staging',
        owner: 'Market data',
      },
      { name: 'vendor', environment: 'production', notes: `key ${secret}` },
    ],
    clients: [{ name: 'desk', repository: './desk', owner: 'Trading', uses: ['ledger', 'quotes', 'vendor'] }],
  });
  await estate.audit();
  return estate;
}
