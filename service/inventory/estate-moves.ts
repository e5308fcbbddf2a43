import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { followingMoves } from '../../audit/estate/moved-files.ts';
import type { ComponentInput } from '../../model/component-input.ts';
import type { Decision, NewDecision } from '../../model/decision.ts';
import type { FieldChanges } from '../../model/fields.ts';
import { nameKey, sourceKey } from '../../model/keys.ts';
import { unique } from '../../model/lists.ts';
import type { Source } from '../../model/scan.ts';
import type { Context } from '../context.ts';

/** An estate file and its checkouts move: to another folder, another name or another machine. */

/** For each component, what the file had said of it by its last import. */
export function lastSaidBy(ctx: Context, file: string): Map<string, FieldChanges> {
  const said = new Map<string, FieldChanges>();
  for (const decision of followingMoves(ctx.records().decisions)) {
    if (decision.kind !== 'describe' || decision.file !== file) continue;
    said.set(decision.component, { ...said.get(decision.component), ...decision.fields });
  }
  return said;
}

/** Whether a component is listed by this file, only by others, or by none. */
export function listingOf(ctx: Context, file: string): (id: string) => 'here' | 'elsewhere' | undefined {
  const listing = new Map<string, 'here' | 'elsewhere'>();
  for (const decision of followingMoves(ctx.records().decisions)) {
    if (decision.kind !== 'describe' || !decision.file || listing.get(decision.component) === 'here') continue;
    listing.set(decision.component, decision.file === file ? 'here' : 'elsewhere');
  }
  return (id) => listing.get(id);
}

/** A file takes over from one that is no longer there, if it has most of that one's entries. */
export function movesTo(ctx: Context, file: string, inputs: readonly ComponentInput[]): NewDecision[] {
  const keyOf = ({ name, environment }: FieldChanges): string => nameKey(`${name}@${environment ?? ''}`);
  const listed = new Set(inputs.map(({ name, environment }) => keyOf({ name, environment })));
  const files = unique(followingMoves(ctx.records().decisions).flatMap((decision) => fileOf(decision) ?? []));
  return files
    .filter((from) => {
      if (existsSync(from)) return false;
      const entries = [...lastSaidBy(ctx, from).values()];
      if (entries.length === 0) return basename(from) === basename(file);
      return entries.filter((entry) => listed.has(keyOf(entry))).length > entries.length / 2;
    })
    .map((from) => ({ kind: 'move-file', from, to: file }));
}

/** Local sources that the file added and no longer names, and that are no longer on disk. */
export function sourcesLeftBehind(ctx: Context, file: string, named: readonly Source[]): Source[] {
  const added = new Map<string, Source>();
  for (const decision of followingMoves(ctx.records().decisions)) {
    if (decision.kind === 'remove-source') added.delete(decision.key);
    if (decision.kind === 'add-source' && decision.file === file)
      added.set(sourceKey(decision.source), decision.source);
  }
  for (const source of named) added.delete(sourceKey(source));
  return [...added.values()].filter(({ machine, locator }) => machine !== null && !existsSync(locator));
}

function fileOf(decision: Decision): string | undefined {
  return 'file' in decision ? decision.file : 'fromFile' in decision ? decision.fromFile : undefined;
}
