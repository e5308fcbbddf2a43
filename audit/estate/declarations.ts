import type { Decision, Wrapper } from '../../model/decision.ts';
import type { FieldChanges, Fields } from '../../model/fields.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { followingMoves } from './moved-files.ts';

/** All that people have entered under one alias. */
export interface Description {
  fields: FieldChanges;
  revision: number;
  by: string;
  at: Instant;
  /** The estate file that gave its endpoint. */
  endpointFile: string | null;
  /** When it was last given another address, SDK or repository. Tests from before then were of something else. */
  replacedAt: Instant | null;
}

export interface Declarations {
  descriptions: Map<string, Description>;
  merges: { component: string; into: string }[];
  /** For each alias that was split off, the components it must stay out of. */
  splits: Map<string, Set<string>>;
  wrappers: Wrapper[];
}

export function readDeclarations(decisions: readonly Decision[]): Declarations {
  const descriptions = new Map<string, Description>();
  const splits = new Map<string, Set<string>>();
  const wrappers = new Map<string, Wrapper>();
  let merges: Declarations['merges'] = [];
  for (const decision of followingMoves(decisions)) {
    if (decision.kind === 'describe') {
      const earlier = descriptions.get(decision.component);
      descriptions.set(decision.component, {
        fields: earlier ? { ...earlier.fields, ...decision.fields } : decision.fields,
        revision: decision.id,
        by: decision.by,
        at: decision.at,
        endpointFile: ('endpoint' in decision.fields ? decision.file : earlier?.endpointFile) ?? null,
        replacedAt: earlier && replaces(decision.fields, earlier.fields) ? decision.at : (earlier?.replacedAt ?? null),
      });
    } else if (decision.kind === 'merge') {
      merges.push(decision);
    } else if (decision.kind === 'split') {
      merges = merges.filter(({ component, into }) => component !== decision.alias && into !== decision.alias);
      splits.set(decision.alias, (splits.get(decision.alias) ?? new Set<string>()).add(decision.from));
    } else if (decision.kind === 'add-wrapper') {
      wrappers.set(`${decision.wrapper.ecosystem} ${decision.wrapper.package}`, decision.wrapper);
    }
  }
  return { descriptions, merges, splits, wrappers: [...wrappers.values()] };
}

function replaces(changes: FieldChanges, before: FieldChanges): boolean {
  // A checkout that has only moved keeps its folder's name.
  const marks = ({ endpoint, sdk, sdkVersion, repository }: FieldChanges): unknown[] => [
    endpoint?.key,
    sdk,
    sdkVersion,
    repository?.split(/[/\\]/).at(-1),
  ];
  const old = marks(before);
  return marks(changes).some((mark, at) => mark && old[at] && mark !== old[at]);
}

/** One component's fields. Where its aliases disagree, the earlier alias wins. */
export function overlay(descriptions: readonly Description[]): Fields {
  const fields: Record<string, unknown> = {};
  for (let at = descriptions.length - 1; at >= 0; at--) Object.assign(fields, descriptions[at]?.fields);
  for (const name in fields) if (fields[name] === null) delete fields[name];
  return fields;
}
