import { legacyGateOf } from '../../audit/audit.ts';
import { UserError } from '../../model/errors.ts';
import type { Gate } from '../../model/gate.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import { findGate, gateOfServer } from './subjects.ts';

/** The gates that were asked for. Never an empty list, which a pipeline would take for success. */
export function listGates(ctx: Context, { name, dropLegacy }: { name?: string; dropLegacy?: string[] }): Gate[] {
  const result = ctx.result();
  if (dropLegacy?.length) {
    const servers = dropLegacy.map((each) => findComponent(result, each, 'server'));
    const withGates = servers.map((server) => gateOfServer(result, server));
    if (name !== undefined && !withGates.includes(findGate(result, name))) {
      throw new UserError('Give either a name or --drop-legacy: they pick different gates.');
    }
    return servers.map((server) => legacyGateOf(result, ctx.records().decisions, server));
  }
  if (name !== undefined) return [findGate(result, name)];
  if (result.gates.length === 0)
    throw new UserError('The register has no server, so it has no gate: import or scan one first.');
  return result.gates;
}
