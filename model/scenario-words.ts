import { errorCodeOf, statusOf } from './reply.ts';
import type { PlannedCall, TimelineEntry } from './scenario.ts';

export function callWords({ method, name }: PlannedCall): string {
  return method === 'tools/call' ? `${name}` : `${method}${name ? ` ${name}` : ''}`;
}

export function senderWords({ who, via }: PlannedCall): string {
  return via === 'server' ? who : `${who}, via ${via}`;
}

export function endingWords(entry: TimelineEntry): string {
  const words = {
    complete: 'result',
    'tool-error': 'tool error',
    'input-required': 'asks for input',
    task: 'task',
    error: `error ${errorCodeOf(entry) ?? statusOf(entry)}`,
    denied: `denied${statusOf(entry) ? ` (${statusOf(entry)})` : ''}`,
    blocked: entry.failure ?? `not served (${statusOf(entry) ?? 'no status'})`,
    cut: 'cut by the sender',
  };
  return entry.said ? `${words[entry.ending]}: ${entry.said}` : words[entry.ending];
}
