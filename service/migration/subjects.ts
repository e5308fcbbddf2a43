import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import type { Gate } from '../../model/gate.ts';
import { nameKey } from '../../model/keys.ts';
import type { AuditResult } from '../../model/result.ts';
import { componentsNamed, findComponent, nearMatches } from '../find-component.ts';

/** The gate of the server or slice that a person names. */
export function findGate(result: AuditResult, name: string): Gate {
  const slice = result.gates.find(
    ({ kind, id, subject }) =>
      kind === 'slice' && (nameKey(subject) === nameKey(name.replace(/^slice:/, '')) || id === name),
  );
  const isServer = componentsNamed(result, name, 'server').length > 0;
  if (slice && isServer) {
    throw new UserError(
      `"${name}" is ambiguous: write slice:${name} for the slice, or ${findComponent(result, name, 'server').id} for the server.`,
    );
  }
  if (slice) return slice;
  if (!isServer) {
    const near = nearMatches(
      name,
      result.gates.map(({ subject }) => subject),
    );
    throw new UserError(`No server or slice is named "${name}"${near}.`);
  }
  return gateOfServer(result, findComponent(result, name, 'server'));
}

export function gateOfServer({ gates }: AuditResult, { id, name, state }: Component): Gate {
  const gate = gates.find(({ subjectId }) => subjectId === id);
  if (!gate)
    throw new UserError(`${name} has no gate: ${state === 'active' ? 'it has no endpoint' : `it is ${state}`}.`);
  return gate;
}

export function gateAt({ gates, legacyGates }: AuditResult, id: string): Gate {
  const gate = gates.find((each) => each.id === id) ?? legacyGates.find((each) => each.id === id);
  if (!gate) throw new UserError('This register has no such gate.');
  return gate;
}
