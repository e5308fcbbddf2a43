import type { Action } from '../action.ts';
import { openApp } from '../desktop.ts';

export const run: Action<{ browser?: boolean; open: boolean; port?: number }> = async ({ options }) => {
  if (options.open && !options.json)
    return openApp({ ...options, demo: true, browser: options.browser || options.port !== undefined });
  const { runDashboard } = await import('../dashboard.ts');
  return runDashboard({ ...options, demo: true });
};
