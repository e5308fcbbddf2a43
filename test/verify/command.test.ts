import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { entryFile } from '../../demo/entry-file.ts';
import { OpenRegister } from '../../service/context.ts';
import { cliUser } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { identities, marker, marketData } from './support.ts';

function userWith(plan) {
  const user = cliUser();
  writeFiles(user.home, { 'plan.yaml': plan });
  return user;
}

test('a marker in every token, and the data that tools return, are in no output and no stored file', async () => {
  const planted = ['auth.no-passthrough', 'observability.no-secrets', 'auth.handle-binding'];
  const user = userWith((await marketData(...planted)).plan);
  const other = userWith((await marketData(...planted)).plan);
  const [dry, readable, json] = await Promise.all([
    user.run('verify', 'plan.yaml', '--dry-run'),
    other.run('verify', 'plan.yaml', '--timeline'),
    user.run('verify', 'plan.yaml', '--json'),
  ]);
  expect([dry.code, readable.code, json.code]).toEqual([0, 1, 1]);
  expect(dry.stdout).toMatch(/handles\.1\.borrow +equity-desk +Use the first identity's handle +get_quotes/);
  expect(readable.stdout).toContain('FAIL  auth.handle-binding');

  // Exchanges are stored compressed, so they are searched apart.
  const ctx = new OpenRegister({ register: user.register });
  const { verify } = ctx.result().components[0].endpoints[0];
  const timeline = ctx.store.observations.exchanges(verify.id);
  await ctx.close();
  expect(timeline.length).toBe(JSON.parse(json.stdout).timeline.length);
  const files = readdirSync(user.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored =
    files.map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1')).join() + JSON.stringify(timeline);
  for (const kept of [marker, 'RATES-LONDON', '101.25', 'order-1', 'Which currency']) {
    expect(JSON.stringify([dry, readable, json]) + stored).not.toContain(kept);
  }
  expect(stored).not.toContain('no such research context');
});

test('a production server needs a flag that names it, and a dry run sends nothing', async () => {
  const server = await serverFor('dual');
  const user = userWith(`server: ${server.url}/\nrollback: { calls: [{ tool: add_note }] }`);
  writeFiles(user.home, { 'estate.yaml': { servers: [{ name: 'notes', url: server.url, environment: 'Prod-EU' }] } });
  await user.run('import', 'estate.yaml');
  expect(await user.run('verify', 'plan.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('registered as production'),
  });

  writeFiles(user.home, { 'plan.yaml': 'server: notes\nrollback: { calls: [{ tool: add_note }] }' });
  expect(await user.json('verify', 'plan.yaml', '--dry-run')).toMatchObject({ needsConfirmation: true });
  expect((await user.run('verify', 'plan.yaml', '--confirm', 'other')).code).toBe(2);
  expect((await user.run('verify', 'plan.yaml', '--confirm', 'notes', '--non-production')).code).toBe(2);
  expect(server.toolRuns()).toBe(0);
  expect((await user.run('verify', 'plan.yaml', '--confirm', 'notes')).code).toBe(0);
  expect(server.toolRuns()).toBe(2);
});

test('a draft runs nothing, and fits the schema once its comments are taken up', async () => {
  const server = await marketData();
  const user = cliUser();
  const header = 'Authorization: Bearer ${env:MCP_ESTATE_DEMO_RATES_DESK_TOKEN}';
  const { stdout: draft } = await user.run('verify', '--draft', server.url, '--header', header);
  writeFiles(user.home, { 'plan.yaml': draft });
  expect(await user.run('verify', 'plan.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('line 2: this is a draft'),
  });

  const completed = parse(draft.replace(/^# (?=[a-z ])/gm, ''));
  expect(completed.handles[0]).toMatchObject({
    create: { tool: 'open_context' },
    use: { arguments: { contextId: '${handle}' } },
  });
  // A draft must not claim on its own that a handle has no lifetime.
  expect(completed.handles[0]).not.toHaveProperty('expiry');
  expect(completed.retries[0]).toMatchObject({
    call: { arguments: { key: '${unique}' } },
    witness: { tool: 'count_orders' },
  });
  expect(completed.identities.first.headers.Authorization).toBe('Bearer ${env:FIRST_TOKEN}');
  const schema = JSON.parse((await user.run('verify', '--schema')).stdout);
  const fits = new Ajv({ strict: false }).compile(schema);
  expect([fits(completed), fits(parse(server.plan)), fits({ ...completed, handle: [] })]).toEqual([true, true, false]);
});

test('an interrupted run says which calls were made, and stores nothing', async () => {
  const server = await serverFor('dual');
  const user = userWith(`server: ${server.url}
handles:
  - { create: { tool: add_note }, at: /content/0/text, use: { tool: echo, arguments: { text: "\${handle}" } }, expiry: { afterSeconds: 600 } }`);
  const child = spawn(process.execPath, [entryFile('cli'), 'verify', 'plan.yaml'], { env: user.env, cwd: user.home });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  await expect.poll(server.toolRuns, { timeout: 30_000 }).toBe(10);
  child.kill('SIGINT');
  const [[code], stdout, stderr] = await ended;
  expect(code).toBe(2);
  expect(stderr).toContain('Interrupted after 10 tool calls');
  expect(stdout.match(/add_note/g)).toHaveLength(4);
  expect((await user.json('register')).components).toEqual([]);
});

test('a plan saved as UTF-16 with CRLF runs as any other', async () => {
  const server = await marketData();
  const plan = `server: ${server.url}\n${identities}privateReads:\n  - resource: positions://mine\n`;
  const user = userWith(Buffer.from(`\ufeff${plan.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { checks } = await user.json('verify', 'plan.yaml');
  expect(checks).toContainEqual(expect.objectContaining({ id: 'cache.gateway-isolation', status: 'pass' }));
});
