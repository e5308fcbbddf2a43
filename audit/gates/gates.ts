import type { DeprecationItem } from '../../model/deprecation.ts';
import type { Component } from '../../model/estate.ts';
import { type Criterion, type Finding, type Gate, rolloutCriteria } from '../../model/gate.ts';
import { compareText, groupBy, unique } from '../../model/lists.ts';
import type { Cell } from '../../model/matrix.ts';
import type { Slice } from '../../model/rollout.ts';
import { latest } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';
import type { Ledger } from '../ledger.ts';
import type { Pairing } from '../matrix/pairing.ts';
import { withoutLegacy } from '../matrix/what-if.ts';
import { decideGate, type Subject } from './decide.ts';
import { ownership, sourceCoverage } from './deprecation-criterion.ts';
import { about, combine, found, holdsClosed } from './findings.ts';
import { legacyFindings } from './legacy-criteria.ts';
import { pairingsFinding } from './pairings-criterion.ts';
import { clientProof, type Proof } from './proof.ts';
import { serverFindings } from './server-criteria.ts';

/** Judges gates from the cells and deprecation items of one audit. */
export class Gatekeeper {
  readonly cellsOf: Map<string, Cell[]>;
  readonly #itemsOf: Map<string, DeprecationItem[]>;
  readonly #pairings: Map<string, Pairing>;
  readonly #ledger: Ledger;
  readonly #now: Instant;
  readonly #changedAt = new Map<string, Instant | null>();
  readonly #clientTests = new Map<Component, { name: string; test: Proof }>();

  constructor(
    { cells, deprecations, asOf }: { cells: Cell[]; deprecations: DeprecationItem[]; asOf: Instant },
    pairings: Map<string, Pairing>,
    ledger: Ledger,
  ) {
    this.cellsOf = groupBy(cells, ({ serverId }) => serverId);
    this.#itemsOf = groupBy(deprecations, ({ componentId }) => componentId);
    this.#pairings = pairings;
    this.#ledger = ledger;
    this.#now = asOf;
  }

  server(server: Component): Gate {
    this.#changedAt.set(server.id, server.side.since);
    const cells = this.cellsOf.get(server.id) ?? [];
    const clients = this.#clientsIn(cells).map((client) => this.#testOf(client));
    const findings = serverFindings({
      server,
      cells,
      clients,
      items: this.#itemsOf.get(server.id) ?? [],
      now: this.#now,
    });
    return decideGate('server', subjectOf(server), findings, this.#ledger, this.#now);
  }

  dropLegacy(server: Component): Gate {
    const cells = (this.cellsOf.get(server.id) ?? []).map((cell) => {
      const pairing = this.#pairings.get(cell.id);
      return pairing ? withoutLegacy(cell, pairing, this.#now) : cell;
    });
    return decideGate(
      'drop-legacy',
      subjectOf(server),
      legacyFindings(server, cells, this.#now),
      this.#ledger,
      this.#now,
    );
  }

  /** A slice is as ready as its least ready server. It answers for its own pairings, and for its clients' items. */
  slice(slice: Slice, serverGates: Map<string, Gate>): Gate {
    const included = new Set(slice.cellIds);
    const parts = slice.serverIds.flatMap((id) => {
      const [gate, all] = [serverGates.get(id), this.cellsOf.get(id) ?? []];
      const cells = all.filter((cell) => included.has(cell.id));
      return gate ? [{ gate, cells, whole: cells.length === all.length }] : [];
    });
    // A member that is retired or gone has no gate, but the clients that still call it are the slice's to move.
    const stranded = unique(slice.members.map(({ server }) => server)).flatMap((id) => {
      const cells = serverGates.has(id) ? [] : (this.cellsOf.get(id) ?? []).filter((cell) => included.has(cell.id));
      return cells[0] ? [about(cells[0].server, pairingsFinding(cells, false))] : [];
    });
    const clients = unique(this.#clientsIn(parts.flatMap(({ cells }) => cells)));
    const findings = rolloutCriteria.map((id) => {
      const ofServers = parts.flatMap(({ gate, cells, whole }) => {
        const own = id === 'pairings' && !whole ? pairingsFinding(cells, false) : null;
        const criterion = gate.criteria.find((each) => each.id === id);
        return criterion ? [about(gate.subject, own ?? carriedOver(criterion))] : [];
      });
      const ofClients = id === 'deprecations' ? clients.flatMap((client) => this.#deprecationsOf(client)) : [];
      return [
        id,
        parts.length > 0 ? combine([...ofServers, ...ofClients, ...(id === 'pairings' ? stranded : [])]) : emptySlice,
      ];
    });
    const since = latest(slice.serverIds.map((id) => this.#changedAt.get(id)));
    return decideGate('slice', { ...slice, since }, Object.fromEntries(findings), this.#ledger, this.#now);
  }

  #deprecationsOf(client: Component): Finding {
    const { lapse, evidence } = this.#testOf(client).test;
    const source = sourceCoverage(client, this.#now);
    const examined = lapse || source.status === 'pass' ? source : found('pass', 'It was tested.', evidence);
    const items = this.#itemsOf.get(client.id) ?? [];
    // Clients with nothing to tell share one sentence, which shows only where all of them pass.
    if (items.length === 0 && examined.status === 'pass') return { ...examined, detail: 'Each client was examined.' };
    return about(client.name, combine([ownership(items), examined]));
  }

  #clientsIn(cells: readonly Cell[]): Component[] {
    return cells.flatMap(({ id }) => this.#pairings.get(id)?.client ?? []);
  }

  #testOf(client: Component): { name: string; test: Proof } {
    const known = this.#clientTests.get(client) ?? { name: client.name, test: clientProof(client, this.#now) };
    this.#clientTests.set(client, known);
    return known;
  }
}

function subjectOf({ id, name, environment, owner, side }: Component): Subject {
  return { id, name, environment, owner, since: side.since };
}

const emptySlice = found(
  'unknown',
  'The slice holds no server that is in use.',
  [],
  'Add a server or a pairing to it.',
);

/** A server's waiver holds in its slices, where it shows as a warning. */
function carriedOver({ status, basis, detail, next, evidence, attestable, met, waiver }: Criterion): Finding {
  if (!met || !holdsClosed(status)) return { status, basis, detail, next, evidence, attestable: attestable && !met };
  const waived = `Waived by ${waiver?.approver} until ${waiver?.expires}. ${detail}`;
  return { status: 'warn', basis: 'declared', detail: waived, next, evidence, attestable: false };
}

/** Flagged sign-offs first, then closed gates: those with a broken pairing, then by how much has failed. */
export function worstGatesFirst(gates: readonly Gate[]): Gate[] {
  const ranked = gates.map((gate) => ({
    gate,
    flagged: Number(Boolean(gate.signOff?.changed.length)),
    breaks: Number(gate.criteria.some(({ id, status }) => id === 'pairings' && status === 'fail')),
    failed: gate.criteria.filter(({ met, status }) => !met && status === 'fail').length,
  }));
  ranked.sort(
    (left, right) =>
      right.flagged - left.flagged ||
      Number(left.gate.open) - Number(right.gate.open) ||
      right.breaks - left.breaks ||
      right.failed - left.failed ||
      compareText(left.gate.subject, right.gate.subject) ||
      compareText(left.gate.id, right.gate.id),
  );
  return ranked.map(({ gate }) => gate);
}
