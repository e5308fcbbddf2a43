import { appRouter } from './routers/app.ts';
import { clientRouter } from './routers/client.ts';
import { jobsRouter } from './routers/jobs.ts';
import { migrationRouter } from './routers/migration.ts';
import { probeRouter } from './routers/probe.ts';
import { registerRouter } from './routers/register.ts';
import { reportRouter } from './routers/report.ts';
import { sourcesRouter } from './routers/sources.ts';
import { trafficRouter } from './routers/traffic.ts';
import { verifyRouter } from './routers/verify.ts';
import { viewsRouter } from './routers/views.ts';
import { router } from './trpc.ts';

export const api = router({
  app: appRouter,
  jobs: jobsRouter,
  views: viewsRouter,
  register: registerRouter,
  sources: sourcesRouter,
  probe: probeRouter,
  migration: migrationRouter,
  verify: verifyRouter,
  clients: clientRouter,
  traffic: trafficRouter,
  reports: reportRouter,
});

export type Api = typeof api;
