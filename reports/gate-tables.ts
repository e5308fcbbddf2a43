import { type Criterion, criterionTitles, type Gate } from '../model/gate.ts';
import type { ReportTable } from '../model/report.ts';
import type { AuditResult } from '../model/result.ts';
import { type Column, count, day, lines, mark, nameIn, tableOf, text } from './table.ts';

export interface GateCriterion {
  gate: Gate;
  criterion: Criterion;
}

const kindWords = { server: '', slice: 'Slice ', 'drop-legacy': 'Drop legacy on ' };

export function gateName({ kind, subject, environment }: Gate): string {
  return `${kindWords[kind]}${nameIn(subject, environment)}`;
}

export function allGates({ gates, legacyGates }: AuditResult): Gate[] {
  return [...gates, ...legacyGates];
}

export function criteriaOf(gates: readonly Gate[], wanted: (each: Criterion) => unknown = Boolean): GateCriterion[] {
  return gates.flatMap((gate) => gate.criteria.filter(wanted).map((criterion) => ({ gate, criterion })));
}

export const gateColumn: Column<{ gate: Gate }> = text('Gate', 22, ({ gate }) => gateName(gate));
export const criterionColumn: Column<GateCriterion> = text('Criterion', 24, ({ criterion }) => criterion.title);

export function gatesTable(title: string, gates: readonly Gate[]): ReportTable {
  const ids = (wanted: (each: Criterion) => boolean) => (gate: Gate) =>
    gate.criteria.flatMap((each) => (wanted(each) ? each.id : [])).join(', ');
  return tableOf(title, 'There is no such gate.', gates, [
    text('Gate', 24, gateName),
    text('Owner', 16, ({ owner }) => owner),
    mark('State', ({ open }) => (open ? 'open' : 'closed')),
    text(
      'Failed',
      22,
      ids(({ status, met }) => status === 'fail' && !met),
    ),
    text(
      'Unknown',
      36,
      ids(({ status, met }) => status === 'unknown' && !met),
    ),
    text(
      'Waived',
      14,
      ids(({ status, met }) => met && (status === 'fail' || status === 'unknown')),
    ),
  ]);
}

export function waiversTable(result: AuditResult): ReportTable {
  return tableOf(
    'Waivers',
    'No criterion is waived.',
    criteriaOf(allGates(result), ({ waiver }) => waiver),
    [
      gateColumn,
      criterionColumn,
      mark('Status', ({ criterion }) => criterion.status),
      text('Reason', 28, ({ criterion: { waiver } }) => lines(waiver?.expired && 'Expired.', waiver?.reason)),
      text('Approver', 14, ({ criterion }) => criterion.waiver?.approver),
      day('Waived', ({ criterion }) => criterion.waiver?.at),
      day('Expires', ({ criterion }) => criterion.waiver?.expires),
    ],
  );
}

export function attestationsTable(result: AuditResult): ReportTable {
  const attested = criteriaOf(allGates(result), ({ attestation }) => attestation);
  return tableOf('Attestations', "No criterion rests on a person's word.", attested, [
    gateColumn,
    criterionColumn,
    text('Statement', 30, ({ criterion: { attestation } }) => lines(attestation?.note, attestation?.link)),
    text('By', 14, ({ criterion }) => criterion.attestation?.by),
    text('State', 11, ({ criterion }) => criterion.attestation?.state),
    day('On', ({ criterion }) => criterion.attestation?.on),
    day('Expires', ({ criterion }) => criterion.attestation?.expires),
  ]);
}

export function signOffsTable(result: AuditResult): ReportTable {
  const signed = allGates(result).filter(({ signOff }) => signOff);
  return tableOf('Sign-offs', 'No gate has been signed off.', signed, [
    text('Gate', 22, gateName),
    text('By', 14, ({ signOff }) => signOff?.by),
    day('On', ({ signOff }) => signOff?.at),
    text('Note', 30, ({ signOff }) => signOff?.note),
    text(
      'Evidence changed since',
      34,
      ({ signOff }) => signOff?.changed.map((id) => criterionTitles[id]).join('\n') || 'None',
    ),
  ]);
}

export function slicesTable({ slices }: AuditResult): ReportTable {
  return tableOf('Slices', 'No slice is planned.', slices, [
    text('Slice', 28, ({ name }) => name),
    text('Stage', 13, ({ stage }) => stage),
    text('Owner', 18, ({ owner }) => owner),
    day('Target', ({ target }) => target),
    text('Risk', 13, ({ risk }) => risk),
    count('Servers', ({ serverIds }) => serverIds.length),
    count('Pairings', ({ cellIds }) => cellIds.length),
  ]);
}
