import type { Change } from '../model/journal.ts';
import { counted } from '../model/wording.ts';

const mostShown = 40;
const directions = { worse: '-', better: '+', neutral: '·' };

/** Regressions first. */
export function changeLines(changes: readonly Change[]): string[] {
  if (changes.length === 0) return ['Nothing changed.'];
  const lines = Object.entries(directions).flatMap(([direction, mark]) =>
    changes.filter((change) => change.direction === direction).map(({ summary }) => `  ${mark} ${summary}`),
  );
  const more = lines.length > mostShown ? [`  and ${lines.length - mostShown} more (--json lists all)`] : [];
  return [`${counted(changes.length, 'change')}:`, ...lines.slice(0, mostShown), ...more];
}

export function waitingLines(waiting: number): string[] {
  return waiting > 0
    ? [`${counted(waiting, 'target waits', 'targets wait')} for your approval: see "mcp-estate approve".`]
    : [];
}
