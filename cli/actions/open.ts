import type { Action } from '../action.ts';
import { openApp } from '../desktop.ts';

export const run: Action<{ browser?: boolean }> = ({ options }) => openApp(options);
