import { isReliedOn } from '../../audit/in-use.ts';
import type { DeprecationItem } from '../../model/deprecation.ts';
import { UserError } from '../../model/errors.ts';
import { nameKey } from '../../model/keys.ts';
import { unique } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import { listed } from '../../model/wording.ts';
import { nearMatches } from '../find-component.ts';

export interface ItemFilter {
  owner?: string;
  unowned?: boolean;
  overdue?: boolean;
}

export function ownersIn({ components, deprecations }: AuditResult): string[] {
  return unique([...components, ...deprecations].flatMap(({ owner }) => owner ?? [])).sort();
}

export function listItems(result: AuditResult, { owner, unowned, overdue }: ItemFilter): DeprecationItem[] {
  const isOwner = (name: string | null): boolean =>
    owner === undefined || (name !== null && nameKey(name) === nameKey(owner));
  if (owner !== undefined && !ownersIn(result).some(isOwner)) {
    throw new UserError(`No owner is named "${owner}"${nearMatches(owner, ownersIn(result))}.`);
  }
  return result.deprecations.filter(
    (item) => isOwner(item.owner) && !(unowned && item.owner) && (!overdue || item.overdue),
  );
}

export function whereUsed({ uses }: DeprecationItem): string {
  const places = uses
    .filter(isReliedOn)
    .map(({ from, evidence: { file, line } }) => (file ? `${file}${line ? `:${line}` : ''}` : from));
  return listed(unique(places), 1);
}
