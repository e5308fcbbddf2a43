import type { Decision } from '../../model/decision.ts';

/** The same decisions, with each estate file under the path that it has now. */
export function followingMoves(decisions: readonly Decision[]): readonly Decision[] {
  if (!decisions.some(({ kind }) => kind === 'move-file')) return decisions;
  const movedTo = new Map<string, string>();
  const today = (file: string): string => movedTo.get(file) ?? file;
  return decisions
    .toReversed()
    .map((decision): Decision => {
      if (decision.kind === 'move-file') movedTo.set(decision.from, today(decision.to));
      if ('file' in decision && decision.file) return { ...decision, file: today(decision.file) };
      if ('fromFile' in decision && decision.fromFile) return { ...decision, fromFile: today(decision.fromFile) };
      return decision;
    })
    .reverse();
}
