import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { serve } from '../support/served.ts';

const user = cliUser();
let core;
let secret;

beforeAll(async () => {
  core = await serve(user.env);
  secret = { 'x-launch-secret': new URLSearchParams(core.url.hash.slice(1)).get('secret') };
});
afterAll(() => core.stop());

function get(path, headers = {}) {
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port: core.url.port, path, headers }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on('error', reject)
      .end();
  });
}

test('the API answers only to the launch secret', async () => {
  expect(await get('/api/app.state', secret)).toMatchObject({
    status: 200,
    body: expect.stringContaining(user.register),
  });
  const value = secret['x-launch-secret'];
  for (const headers of [{}, { 'x-launch-secret': 'x'.repeat(value.length) }, { cookie: `secret=${value}` }]) {
    expect(await get('/api/app.state', headers)).toMatchObject({
      status: 401,
      body: 'The launch secret is missing or wrong.',
    });
  }
  expect((await get('/')).body).not.toContain(value);
});

test.each([
  { host: 'rebound.example' },
  { origin: 'https://other.example' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
])('it refuses %o even with the secret', async (headers) => {
  expect((await get('/api/app.state', { ...secret, ...headers })).status).toBe(403);
});

test('every screen is the page under a strict policy, and no other file is served', async () => {
  const page = await get('/matrix');
  expect(page.body).toContain('<title>');
  expect(page.headers['content-security-policy']).toMatch(/^default-src 'self'/);
  expect(page.headers['content-security-policy']).not.toContain('unsafe');
  for (const path of [
    '/assets/../../../package.json',
    '/assets/%2e%2e/%2e%2e/%2e%2e/package.json',
    '/assets/..%2f..%2f..%2fpackage.json',
  ]) {
    expect((await get(path)).body).not.toContain('devDependencies');
  }
});

test('a busy port is named, with the remedy', async () => {
  expect(await user.run('serve', '--port', core.url.port)).toEqual({
    code: 2,
    stdout: '',
    stderr: `Port ${core.url.port} is in use: choose another with --port, or leave that out.\n`,
  });
});
