import { isInUse } from '../../audit/in-use.ts';
import { pathOf } from '../../audit/rollout/path.ts';
import type { Criterion, Gate } from '../../model/gate.ts';
import type { Cell } from '../../model/matrix.ts';
import type { AuditResult } from '../../model/result.ts';
import type { PathStep, Slice, SliceMember } from '../../model/rollout.ts';
import type { Role } from '../../model/vocabulary.ts';
import { fullName, hasRole } from '../find-component.ts';
import { componentAt, componentsById, perResult } from '../views/estate-index.ts';
import { Listing } from '../views/listing.ts';
import { sealOf } from './decide-gates.ts';
import { type ItemRow, itemRow } from './deprecations-view.ts';
import { gateAt } from './subjects.ts';

export interface GateRow extends Pick<Gate, 'id' | 'kind' | 'subject' | 'environment' | 'owner' | 'open'> {
  criteria: Pick<Criterion, 'id' | 'title' | 'status' | 'met'>[];
  next: string | null;
  signOff: 'signed' | 'changed' | null;
}

function gateRow({ id, kind, subject, environment, owner, open, criteria, signOff }: Gate): GateRow {
  const unmet = criteria.filter(({ met }) => !met);
  return {
    id,
    kind,
    subject,
    environment,
    owner,
    open,
    criteria: criteria.map(({ id, title, status, met }) => ({ id, title, status, met })),
    next: (unmet.find(({ status }) => status === 'fail') ?? unmet[0])?.next ?? null,
    signOff: signOff && (signOff.changed.length > 0 ? 'changed' : 'signed'),
  };
}

function gateListing(gates: Gate[]): Listing<GateRow, 'state' | 'owner' | 'environment' | 'unmet'> {
  return new Listing(gates.map(gateRow), {
    text: ({ subject, owner, environment }) => [subject, owner, environment],
    facets: {
      state: ({ open }) => (open ? 'open' : 'closed'),
      owner: ({ owner }) => owner,
      environment: ({ environment }) => environment,
      unmet: ({ criteria }) => criteria.filter(({ met }) => !met).map(({ id }) => id),
    },
    sorts: {
      subject: ({ subject }) => subject,
      owner: ({ owner }) => owner,
      criteria: ({ criteria }) => criteria.filter(({ met }) => met).length,
    },
  });
}

export const rolloutGates = perResult(({ gates }) => gateListing(gates));
export const legacyGates = perResult((result) => gateListing(result.legacyGates));

export type NamedMember = SliceMember & { label: string };
export type SliceRow = Omit<Slice, 'members' | 'cellIds' | 'serverIds'> & {
  members: NamedMember[];
  pairings: number;
  gate: GateRow;
};

export function namedMembers(result: AuditResult, members: readonly SliceMember[]): NamedMember[] {
  const nameOf = (id: string): string => fullName(componentsById(result).get(id) ?? { name: id, environment: null });
  return members.map(({ server, client }) => ({
    server,
    client,
    label: client ? `${nameOf(client)} with ${nameOf(server)}` : nameOf(server),
  }));
}

export function sliceRow(result: AuditResult, { members, cellIds, serverIds: _, ...slice }: Slice): SliceRow {
  const gate = gateRow(gateAt(result, `slice ${slice.id}`));
  return { ...slice, members: namedMembers(result, members), pairings: cellIds.length, gate };
}

export function gateDetail(
  result: AuditResult,
  id: string,
): { gate: Gate; seal: string; path: PathStep[] | null; slice: SliceRow | null } {
  const gate = gateAt(result, id);
  const slice = result.slices.find((each) => each.id === gate.subjectId);
  const path = gate.kind === 'server' ? pathOf(result, componentAt(result, gate.subjectId), gate) : null;
  return { gate, seal: sealOf(gate), path, slice: slice ? sliceRow(result, slice) : null };
}

export function componentMigration(
  result: AuditResult,
  alias: string,
): { cells: Cell[]; items: ItemRow[]; gates: GateRow[]; path: PathStep[] | null } {
  const component = componentAt(result, alias);
  const { id } = component;
  const gates = [...result.gates, ...result.legacyGates].filter(({ subjectId }) => subjectId === id);
  return {
    cells: result.cells.filter(({ clientId, serverId }) => clientId === id || serverId === id),
    items: result.deprecations.filter(({ componentId }) => componentId === id).map(itemRow),
    gates: gates.map(gateRow),
    path: gates[0] ? pathOf(result, component, gates[0]) : null,
  };
}

/** Names to offer while someone types one. */
export function namesFor({ components }: AuditResult, role: Role, typed: string): string[] {
  const names = components.filter((each) => isInUse(each) && hasRole(each, role)).map(fullName);
  return [...new Set(names.filter((name) => name.toLowerCase().includes(typed.toLowerCase())))].sort().slice(0, 50);
}
