import type { Criterion, Gate } from '../../model/gate.ts';
import { counted } from '../../model/wording.ts';
import { withContext } from '../../service/context.ts';
import { listGates } from '../../service/migration/gates.ts';
import type { Action } from '../action.ts';
import { printResult, table } from '../output.ts';

export const run: Action<{ dropLegacy?: string[] }> = ({ operands, command, options }) =>
  withContext(options, (ctx) => {
    const [name] = [...operands, ...command];
    const gates = listGates(ctx, { name, dropLegacy: options.dropLegacy });
    printResult(options, { gates }, () => (name || options.dropLegacy ? gates.flatMap(inFull) : inBrief(gates)));
    return gates.every(({ open }) => open) ? 0 : 1;
  });

function stateOf({ open, signOff }: Gate): string {
  const signed = signOff?.changed.length ? ', changed since sign-off' : ', signed off';
  return `${open ? 'open' : 'closed'}${signOff ? signed : ''}`;
}

function inBrief(gates: readonly Gate[]): string[] {
  const rows = gates.map((gate) => {
    const unmet = gate.criteria.filter(({ met }) => !met);
    const failed = unmet.filter(({ status }) => status === 'fail').map(({ id }) => id);
    const met = `${gate.criteria.length - unmet.length}/${gate.criteria.length}`;
    return [
      gate.subject,
      gate.kind,
      gate.environment,
      stateOf(gate),
      met,
      unmet.length - failed.length,
      failed.join(', ') || null,
    ];
  });
  const closed = gates.filter(({ open }) => !open).length;
  return [
    ...table(['Name', 'Kind', 'Environment', 'Gate', 'Met', 'Unknown', 'Failed'], rows),
    '',
    `${counted(gates.length, 'gate')}, ${closed} closed. For the evidence and next actions: mcp-estate gates NAME`,
  ];
}

function inFull(gate: Gate): string[] {
  const what = gate.kind === 'drop-legacy' ? `Dropping legacy on ${gate.subject}` : gate.subject;
  return [
    `${what}${gate.environment ? ` (${gate.environment})` : ''}: ${stateOf(gate)}`,
    '',
    ...gate.criteria.flatMap(criterionLines),
    '',
  ];
}

function criterionLines({ id, title, status, basis, detail, next, met, waiver, attestation }: Criterion): string[] {
  const notes = [
    detail,
    attestation?.state === 'expired' && `The attestation expired on ${attestation.expires}.`,
    attestation?.state === 'outvoted' && 'The attestation cannot outvote this.',
    waiver &&
      `${waiver.expired ? 'The waiver has expired. ' : ''}Waived by ${waiver.approver} until ${waiver.expires}: ${waiver.reason}`,
    !met && next && `Next: ${next}`,
  ];
  const label = status === 'not-applicable' ? 'n/a' : status;
  return [
    `${label.padEnd(9)}${title} [${id}${basis ? `, ${basis}` : ''}]`,
    ...notes.flatMap((note) => (note ? `${' '.repeat(9)}${note}` : [])),
  ];
}
