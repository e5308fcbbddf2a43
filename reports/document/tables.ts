import type { DeprecationItem } from '../../model/deprecation.ts';
import type { Component } from '../../model/estate.ts';
import { receivedLine } from '../../model/findings.ts';
import { compareText, groupBy, unique } from '../../model/lists.ts';
import { type Cell, fixerOf } from '../../model/matrix.ts';
import type { ReportTable } from '../../model/report.ts';
import { dayOf } from '../../model/time.ts';
import { counted, sdkLabel } from '../../model/wording.ts';
import type { RunFinding } from '../findings.ts';
import { criterionColumn, type GateCriterion, gateColumn } from '../gate-tables.ts';
import { evidenceDay } from '../register-sheet.ts';
import { day, lines, mark, nameIn, placeOf, shortened, tableOf, text } from '../table.ts';

// These fit a page: related facts share a cell, a line each.

export function registerTable(components: readonly Component[]): ReportTable {
  return tableOf('Register', 'The register is empty.', components, [
    text('Component', 24, ({ name, kind, environment, state }) =>
      lines(name, `(${[kind, environment, state !== 'active' && state].filter(Boolean).join(', ')})`),
    ),
    text('Owner', 19, ({ owner, classification }) =>
      lines(owner ?? 'No owner', classification && `Data: ${classification}`),
    ),
    mark('Era', ({ era }) => era),
    text('Basis', 13, (component) => lines(component.side.basis ?? 'no evidence', evidenceDay(component))),
    text('Address, SDK and findings', 56, ({ url, sdks, transports, authentication, side, conflicts }) =>
      lines(
        url,
        sdks.map(sdkLabel).join(', '),
        [...transports, ...(authentication ? [`authentication: ${authentication}`] : [])].join(', '),
        side.reason,
        ...conflicts.map(({ field, declared, found }) => `Its ${field} was entered as ${declared}, but is ${found}.`),
      ),
    ),
  ]);
}

export function pairingsTable(title: string, empty: string, cells: readonly Cell[]): ReportTable {
  return tableOf(title, empty, cells, [
    text('Client', 20, ({ client }) => client),
    text('Server', 22, ({ server, environment }) => nameIn(server, environment)),
    mark('Verdict', ({ verdict }) => verdict),
    text('Basis', 13, ({ basis, at }) => lines(basis, at && dayOf(at))),
    text('Reason and fix', 57, (cell) =>
      lines(cell.reason, cell.fix && `Fix (${fixerOf(cell) ?? 'no owner'}): ${cell.fix.change}`),
    ),
  ]);
}

const gridColumns = 7;
const mostGrids = 3;

/** Servers down and clients across, where a few pages' widths hold them. */
export function matrixGrids(cells: readonly Cell[]): ReportTable[] {
  const inOrder = (party: 'client' | 'server'): [Cell, ...Cell[]][] =>
    ([...groupBy(cells, (cell) => cell[`${party}Id`]).values()] as [Cell, ...Cell[]][]).sort(([left], [right]) =>
      compareText(left[party].toLowerCase(), right[party].toLowerCase()),
    );
  const clients = inOrder('client');
  const grids = Math.ceil(clients.length / gridColumns);
  if (grids > mostGrids) return [];
  const across = Math.ceil(clients.length / grids);
  const servers = inOrder('server');
  return Array.from({ length: grids }, (_, at) => {
    const shown = clients.slice(at * across, (at + 1) * across).map(([first]) => first);
    const used = servers.filter((row) => row.some((cell) => shown.some(({ clientId }) => clientId === cell.clientId)));
    return tableOf(`Matrix ${at + 1} of ${grids}`, '', used, [
      text('Server', 28, ([{ server, environment }]) => nameIn(server, environment)),
      ...shown.map(({ client, clientId }) =>
        mark(client, (row: Cell[]) => row.find((cell) => cell.clientId === clientId)?.verdict),
      ),
    ]);
  });
}

const mostPlaces = 5;

export function deprecationsTable(title: string, items: readonly DeprecationItem[]): ReportTable {
  return tableOf(title, 'No deprecated feature was found in use.', items, [
    text('Component', 20, ({ component, environment }) => nameIn(component, environment)),
    text('Feature and replacement', 38, ({ title, state, replacement }) =>
      lines(`${title} (${state})`, `Use: ${replacement}`),
    ),
    day('Earliest removal', ({ earliestRemoval }) => earliestRemoval),
    text('Owner and plan', 20, ({ owner, due, overdue, plan, ticket }) =>
      lines(owner ?? 'No owner', due && `Due ${due}`, overdue && 'Overdue', plan, ticket),
    ),
    text('Evidence', 34, ({ uses, stale }) => {
      const places = unique(uses.map(({ evidence }) => placeOf(evidence)));
      const more = places.length > mostPlaces && `And ${places.length - mostPlaces} more.`;
      return lines(...places.slice(0, mostPlaces), more, stale && 'Out of date.');
    }),
  ]);
}

export function criteriaTable(title: string, empty: string, criteria: readonly GateCriterion[]): ReportTable {
  return tableOf(title, empty, criteria, [
    gateColumn,
    criterionColumn,
    mark('Status', ({ criterion }) => criterion.status),
    text('Detail and next step', 66, ({ criterion: { detail, next } }) => lines(detail, next && `Next: ${next}`)),
  ]);
}

export function findingsTable(findings: readonly RunFinding[]): ReportTable {
  return tableOf('Findings', 'No check that was run failed, warned or is unknown.', findings, [
    text('Component', 18, ({ run: { component } }) => nameIn(component.name, component.environment)),
    text('Check', 26, ({ title, id, level }) => lines(title, level ? `${id} (${level})` : id)),
    mark('Status', ({ status }) => status),
    text('Finding, fix and evidence', 68, ({ detail, status, fix, blocks, run, evidence: [first] }) =>
      lines(
        detail,
        blocks.length > 0 && `This leaves ${counted(blocks.length, 'other check')} unknown.`,
        status !== 'unknown' && fix && `Fix: ${fix}`,
        `Evidence: ${run.evidence.summary}, ${dayOf(run.evidence.at)}, observation ${run.observation}.`,
        first && `Reply to "${first.id}": ${shortened(receivedLine(first), 170)}`,
      ),
    ),
  ]);
}
