import { readAlias } from '../../model/aliases.ts';
import type { Side } from '../../model/estate.ts';
import type { Fields } from '../../model/fields.ts';
import { latest } from '../../model/time.ts';
import type { ComponentKind } from '../../model/vocabulary.ts';
import { type Declarations, type Description, overlay } from './declarations.ts';
import type { CodeFind, ConfigFind, Find } from './finds.ts';
import type { Group } from './grouping.ts';
import { descriptionsOf } from './groups.ts';

/** What one component is made of, before anything is judged. */
export interface Parts {
  id: string;
  aliases: string[];
  name: string;
  kind: ComponentKind;
  declared: Fields;
  descriptions: Description[];
  finds: Find[];
  code: CodeFind[];
  configs: ConfigFind[];
}

export function partsOf(aliases: Group, allFinds: Map<string, Find>, declarations: Declarations): Parts {
  const id = aliases[0] ?? '';
  const descriptions = descriptionsOf(aliases, declarations);
  const declared = overlay(descriptions);
  const finds = aliases.flatMap((alias) => allFinds.get(alias) ?? []);
  const found = finds[0] ?? readAlias(id);
  return {
    id,
    aliases,
    name: declared.name ?? found.name,
    kind: declared.kind ?? found.kind,
    declared,
    descriptions,
    finds,
    code: finds.flatMap(({ code }) => code ?? []),
    configs: finds.flatMap(({ configs }) => configs),
  };
}

/** A side, with the last change that a person made to what the component is. */
export function sinceReplaced(side: Side, { descriptions }: Parts): Side {
  const since = latest([side.since, ...descriptions.map(({ replacedAt }) => replacedAt)]);
  return since === side.since ? side : { ...side, since };
}

export function serves({ kind }: Parts): boolean {
  return kind === 'server' || kind === 'gateway';
}

/** A project that only happens to hold an SDK is none, unless a person or a config says otherwise. */
export function isComponent({ descriptions, finds }: Parts): boolean {
  return descriptions.length > 0 || finds.some(({ code }) => !code?.unit.incidental);
}
