import { suppose } from '../../audit/matrix/what-if.ts';
import type { SupposedCell } from '../../model/matrix.ts';
import { parseDay } from '../../model/parse-day.ts';
import type { AuditResult } from '../../model/result.ts';
import type { Role } from '../../model/vocabulary.ts';
import { findComponent } from '../find-component.ts';

/** Changes to suppose, with components named as people name them. */
export interface TypedWhatIf {
  dropLegacy?: string[];
  upgrade?: string[];
  modernOnly?: string[];
  date?: string;
}

export interface Supposed {
  cells: SupposedCell[];
  /** The cells of the components named, and any other whose verdict changes. */
  affected: SupposedCell[];
}

export function whatIf(result: AuditResult, typed: TypedWhatIf): Supposed {
  const ids = (names: string[] = [], role: Role): string[] => names.map((name) => findComponent(result, name, role).id);
  const dropLegacy = ids(typed.dropLegacy, 'server');
  const [upgrade, modernOnly] = [ids(typed.upgrade, 'client'), ids(typed.modernOnly, 'client')];
  const date = typed.date === undefined ? undefined : parseDay(typed.date);
  const cells = suppose(result, { dropLegacy, upgrade, modernOnly, date });
  const clients = [...upgrade, ...modernOnly];
  const affected = cells.filter(
    ({ verdict, was, serverId, clientId }) =>
      verdict !== was || dropLegacy.includes(serverId) || clients.includes(clientId),
  );
  return { cells, affected };
}
