import type { Decision } from '../model/decision.ts';
import type { Component, Estate, Records } from '../model/estate.ts';
import type { Gate } from '../model/gate.ts';
import type { AuditResult } from '../model/result.ts';
import type { Instant } from '../model/vocabulary.ts';
import { needingAttention } from './attention.ts';
import { deprecationItems } from './deprecations/items.ts';
import { gatherEstate } from './estate/gather.ts';
import { Gatekeeper, worstGatesFirst } from './gates/gates.ts';
import { isServing } from './in-use.ts';
import { Ledger } from './ledger.ts';
import { judgeCells, pairingsOf } from './matrix/cells.ts';
import { plannedSlices } from './rollout/slices.ts';
import { summarise } from './summary.ts';

/** The one pure function from records to verdicts. */
export function audit(records: Records): AuditResult {
  return judge(gatherEstate(records), records.decisions, records.now);
}

export function judge(estate: Estate, decisions: readonly Decision[], asOf: Instant): AuditResult {
  const ledger = new Ledger(estate.components, decisions);
  const pairings = pairingsOf(estate);
  const cells = judgeCells(pairings.values(), ledger, asOf);
  const deprecations = deprecationItems(estate.components, ledger, asOf);

  const keeper = new Gatekeeper({ cells, deprecations, asOf }, pairings, ledger);
  const servers = estate.components.filter(isServing);
  const slices = plannedSlices(ledger, servers, keeper.cellsOf);
  const serverGates = new Map(servers.map((server) => [server.id, keeper.server(server)]));
  const gates = worstGatesFirst([...serverGates.values(), ...slices.map((slice) => keeper.slice(slice, serverGates))]);
  const legacyGates = worstGatesFirst(
    servers.filter(({ era }) => era === 'dual').map((each) => keeper.dropLegacy(each)),
  );

  const judged = { ...estate, asOf, cells, deprecations, gates, legacyGates, slices };
  return { ...judged, attention: needingAttention(judged), summary: summarise(judged) };
}

/** The gate for dropping legacy on any server. The result itself holds those of the dual ones only. */
export function legacyGateOf(result: AuditResult, decisions: readonly Decision[], server: Component): Gate {
  return new Gatekeeper(result, pairingsOf(result), new Ledger(result.components, decisions)).dropLegacy(server);
}
