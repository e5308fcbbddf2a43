import type { Action } from '../action.ts';
import { runDashboard } from '../dashboard.ts';

export const run: Action<{ port?: number }> = ({ options }) => runDashboard(options);
