import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import { secretHeader } from '../../model/shell.ts';
import { api } from '../api.ts';
import type { App } from './app.ts';

export interface Dashboard {
  /** With the launch secret in its fragment, which a browser never sends. */
  url: string;
  close(): Promise<void>;
}

const mostBodyBytes = 64 * 2 ** 20;
const self = ["'self'"];
const none = ["'none'"];

/** Serves the API and the built renderer on 127.0.0.1. */
export async function serveDashboard(app: App, port = 0): Promise<Dashboard> {
  const page = createRequire(import.meta.url).resolve('#dist/renderer/index.html');
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${messageOf(error)})`;
    throw new UserError(`Port ${port} ${cause}: choose another with --port, or leave that out.`);
  }
  const bound = (server.address() as AddressInfo).port;
  const secret = randomBytes(32).toString('base64url');
  // The probe needs Node's own Request and Response, which the adapter would replace.
  server.on('request', getRequestListener(routes(app, bound, secret, page).fetch, { overrideGlobalObjects: false }));
  return {
    url: `http://127.0.0.1:${bound}/#secret=${secret}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await app.close();
    },
  };
}

function routes(app: App, port: number, secret: string, page: string): Hono {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  return new Hono()
    .use(
      secureHeaders({
        strictTransportSecurity: false,
        xFrameOptions: 'DENY',
        contentSecurityPolicy: {
          defaultSrc: self,
          objectSrc: none,
          baseUri: none,
          formAction: none,
          frameAncestors: none,
        },
      }),
    )
    .use(async (c, next) => {
      // Another name for this address is DNS rebinding, and another origin is some other page.
      const host = c.req.header('host') ?? '';
      const origin = c.req.header('origin');
      return hosts.includes(host) && (origin === undefined || origin === `http://${host}`)
        ? next()
        : c.text('Forbidden', 403);
    })
    .use('/api/*', async (c, next) =>
      isSecret(c.req.header(secretHeader) ?? '', secret)
        ? next()
        : c.text('The launch secret is missing or wrong.', 401),
    )
    .all('/api/*', bodyLimit({ maxSize: mostBodyBytes }), (c) => {
      return fetchRequestHandler({
        endpoint: '/api',
        req: c.req.raw,
        router: api,
        allowMethodOverride: true,
        createContext: () => app.ctx,
        responseMeta: () => ({ headers: new Headers({ 'cache-control': 'no-store' }) }),
      });
    })
    .get('/assets/*', serveStatic({ root: dirname(page) }), (c) => c.notFound())
    .get('*', serveStatic({ path: page }));
}

function isSecret(given: string, secret: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(secret)];
  return left.length === right.length && timingSafeEqual(left, right);
}
