import { once } from 'node:events';
import { App } from '../service/app/app.ts';
import { serveDashboard } from '../service/app/loopback.ts';
import type { CommonOptions } from './action.ts';
import { printLines, printResult } from './output.ts';
import { withTerminalWork } from './terminal-work.ts';

export interface DashboardOptions extends CommonOptions {
  port?: number;
  demo?: boolean;
  inBrowser?: boolean;
}

/** Serves the dashboard until the user stops it. */
export function runDashboard(options: DashboardOptions): Promise<void> {
  return withTerminalWork(async (work) => {
    const app = new App(options.register);
    const dashboard = await (options.demo ? app.openDemo(work) : app.start())
      .then(() => serveDashboard(app, options.port))
      .catch(async (error: unknown) => {
        await app.close();
        throw error;
      });
    const { url } = dashboard;
    const register = app.ctx.store.file;
    work.progress({ message: '' });
    printResult(options, { url, register }, () => [url]);
    printLines([`Serving ${register}. Press Ctrl-C to stop.`], process.stderr);
    // Where no browser can be started, the address above still serves.
    if (options.inBrowser) import('open').then(({ default: open }) => open(url)).catch(() => {});
    if (!work.signal.aborted) await once(work.signal, 'abort');
    await dashboard.close();
  });
}
