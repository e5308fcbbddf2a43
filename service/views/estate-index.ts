import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import type { AuditResult } from '../../model/result.ts';

/** Builds something once for each audit result, which stays the same object until the register changes. */
export function perResult<Built>(build: (result: AuditResult) => Built): (result: AuditResult) => Built {
  const built = new WeakMap<AuditResult, Built>();
  return (result) => {
    if (!built.has(result)) built.set(result, build(result));
    return built.get(result) as Built;
  };
}

export const componentsById = perResult(({ components }) => new Map(components.map((each) => [each.id, each])));

/** A link made before a merge holds what is now an alias. */
export function componentAt(result: AuditResult, id: string): Component {
  const found = componentsById(result).get(id) ?? result.components.find(({ aliases }) => aliases.includes(id));
  if (!found) throw new UserError('This register has no such component.');
  return found;
}
