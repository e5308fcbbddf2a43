import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { folderWith } from '../support/files.ts';
import { findProgram, testNeeding } from '../support/programs.ts';
import { identities, marketData, verify } from './support.ts';

const nginx = findProgram('nginx');

/** A real nginx that caches reads under this key. */
async function cachingGateway(upstream, key) {
  const free = await listenOnLoopback(() => {});
  await free.close();
  const folder = folderWith({
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; error_log stderr notice;
      events {}
      http {
        access_log off;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
        proxy_cache_path cache keys_zone=reads:1m;
        map $http_mcp_method $uncached { default 1; resources/read 0; }
        server {
          listen ${new URL(free.origin).host};
          location / {
            proxy_pass ${new URL(upstream).origin};
            proxy_cache reads;
            proxy_cache_methods POST;
            proxy_cache_key "${key}";
            proxy_cache_valid 200 1m;
            proxy_cache_bypass $uncached;
            proxy_no_cache $uncached;
          }
        }
      }`,
  });
  const child = spawn(nginx, ['-p', folder, '-e', 'stderr', '-c', join(folder, 'nginx.conf')]);
  onTestFinished(() => child.kill() && once(child, 'exit'));
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  await expect.poll(() => log, { timeout: 10_000 }).toContain('RLIMIT_NOFILE');
  return `${free.origin}/mcp`;
}

testNeeding('nginx', nginx)('a leak is caught also where the server wrongly calls the read public', async () => {
  const gateway = await cachingGateway((await marketData('cache.scope-honest')).url, '$http_mcp_name');
  const { check } = await verify(`server: ${gateway}\n${identities}privateReads: [{ resource: "positions://mine" }]`);
  expect(check('cache.gateway-isolation').status).toBe('fail');
});

for (const [key, status] of [
  ['$http_mcp_name', 'fail'],
  ['$request_body', 'fail'],
  ['$http_authorization $request_body', 'pass'],
]) {
  testNeeding('nginx', nginx)(`nginx caching reads by ${key} gets a ${status}`, async () => {
    const server = await marketData();
    const reads = `${identities}privateReads: [{ resource: "positions://mine" }]`;
    const named = await verify(`server: ${server.url}\ngateway: ${await cachingGateway(server.url, key)}\n${reads}`);
    const unnamed = await verify(`server: ${await cachingGateway(server.url, key)}\n${reads}`);
    for (const run of [named, unnamed]) {
      expect(run.check('cache.gateway-isolation').status).toBe(status);
      expect(run.check('cache.scope-honest').status).toBe('pass');
      expect(run.ids('fail', 'warn')).toEqual(status === 'fail' ? ['cache.gateway-isolation'] : []);
    }
  });
}
