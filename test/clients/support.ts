import { fileURLToPath } from 'node:url';
import { testClient } from '../../service/clients/test-client.ts';

export const work = { signal: new AbortController().signal, progress() {} };

export const program = (name, ...args) => [process.execPath, fileURLToPath(new URL(name, import.meta.url)), ...args];
export const smallClient = (faults, target = '{url}') => program('faulty-client.mjs', faults, target);
export const script = (code) => [process.execPath, '-e', code, '{url}'];

export const tested = (ctx, command, more = {}) => testClient(ctx, { command, ...more }, work);

export function idsWith({ checks }, ...statuses) {
  return checks
    .filter(({ status }) => statuses.includes(status))
    .map(({ id }) => id)
    .sort();
}
