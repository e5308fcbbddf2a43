import { predict } from '../../audit/matrix/predict.ts';
import { upgradeOrder } from '../../audit/matrix/upgrade-order.ts';
import { tally } from '../../audit/summary.ts';
import { UserError } from '../../model/errors.ts';
import type { Route } from '../../model/estate.ts';
import { append, compareText, unique } from '../../model/lists.ts';
import { type Cell, fixerOf, type Judgement, type SupposedCell } from '../../model/matrix.ts';
import type { AuditResult } from '../../model/result.ts';
import { riskRanks } from '../../model/rollout.ts';
import { type Evidence, type Verdict, verdicts } from '../../model/vocabulary.ts';
import { componentsById, perResult } from '../views/estate-index.ts';
import { type Listed, Listing, type ListQuery, noValue } from '../views/listing.ts';
import { type TypedWhatIf, whatIf } from './what-if.ts';

type Grouping = 'team' | 'environment' | 'host' | 'sdk';
type CellFacet = Grouping | 'verdict' | 'basis' | 'risk';

const groupings = perResult((result): Record<Grouping, (cell: Cell) => string[]> => {
  const byId = componentsById(result);
  const sdks = new Map(result.components.map(({ id, sdks }) => [id, sdks.map((sdk) => sdk.package)]));
  const given = (...values: (string | null | undefined)[]): string[] =>
    unique(values).filter((value) => typeof value === 'string');
  return {
    team: (cell) => given(cell.clientOwner, cell.serverOwner),
    environment: (cell) => given(cell.environment),
    host: ({ clientId, client }) =>
      given(byId.get(clientId)?.kind === 'host' ? client : byId.get(clientId)?.declared.hostApplication),
    sdk: ({ clientId, serverId }) => given(...(sdks.get(clientId) ?? []), ...(sdks.get(serverId) ?? [])),
  };
});

function listingOf<Row extends Cell>(result: AuditResult, cells: Row[]): Listing<Row, CellFacet> {
  return new Listing<Row, CellFacet>(cells, {
    text: (cell) => [cell.client, cell.server, cell.clientOwner, cell.serverOwner, cell.environment],
    facets: {
      ...groupings(result),
      verdict: (cell) => cell.verdict,
      basis: (cell) => cell.basis,
      risk: (cell) => cell.risk.rank,
    },
    sorts: {
      client: (cell) => cell.client,
      server: (cell) => cell.server,
      verdict: (cell) => verdicts.indexOf(cell.verdict),
      owner: fixerOf,
      risk: (cell) => riskRanks.indexOf(cell.risk.rank),
    },
  });
}

const cellListing = perResult((result) => listingOf(result, result.cells));

export function listCells(result: AuditResult, query: ListQuery): Listed<Cell, CellFacet> {
  return cellListing(result).page(query);
}

export interface CellGroup {
  name: string;
  counts: Record<Verdict, number>;
}

export function groupCells(result: AuditResult, by: Grouping, query: ListQuery): CellGroup[] {
  const groups = new Map<string, Cell[]>();
  for (const cell of cellListing(result).matching(query)) {
    const names = groupings(result)[by](cell);
    for (const name of names.length > 0 ? names : [noValue]) append(groups, name, cell);
  }
  return [...groups]
    .map(([name, cells]) => ({ name, counts: tally(verdicts, cells, ({ verdict }) => verdict) }))
    .sort(
      ({ counts: left, name }, { counts: right, name: other }) =>
        right.breaks - left.breaks || right.unknown - left.unknown || compareText(name, other),
    );
}

const gridSize = { clients: 24, servers: 40 };

/** As many of the matching cells as fit in a readable grid, worst first. */
export function cellGrid(result: AuditResult, query: ListQuery): { cells: Cell[]; total: number } {
  const matching = cellListing(result).matching({ ...query, sort: '' });
  const [clients, servers] = [new Set<string>(), new Set<string>()];
  const fits = (ids: Set<string>, id: string, most: number): boolean => ids.has(id) || ids.size < most;
  const cells: Cell[] = [];
  for (const cell of matching) {
    if (!fits(clients, cell.clientId, gridSize.clients) || !fits(servers, cell.serverId, gridSize.servers)) continue;
    clients.add(cell.clientId);
    servers.add(cell.serverId);
    cells.push(cell);
  }
  return { cells, total: matching.length };
}

export interface CellDetail {
  cell: Cell;
  routes: (Route & { predicted: Judgement })[];
  evidence: Evidence[];
}

export function cellDetail(result: AuditResult, id: string): CellDetail {
  const cell = result.cells.find((each) => each.id === id);
  const integration = result.integrations.find((each) => each.id === id);
  if (!cell || !integration) throw new UserError('This pairing is no longer in use.');
  const { test, routes } = integration;
  const tested: Evidence[] = test
    ? [{ basis: 'tested', at: test.lastAt, summary: test.body.reason, observation: test.id }]
    : [];
  const uses = (componentsById(result).get(cell.clientId)?.featureUses ?? []).filter(({ feature }) =>
    cell.reliesOn.includes(feature),
  );
  return {
    cell,
    routes: routes.map((route) => ({ ...route, predicted: predict(route) })),
    evidence: [...tested, ...uses.map(({ evidence }) => evidence), ...integration.evidence],
  };
}

export function listSupposed(
  result: AuditResult,
  typed: TypedWhatIf,
  query: ListQuery,
): Listed<SupposedCell, CellFacet> & { newlyBroken: number; owners: string[] } {
  const { affected } = whatIf(result, typed);
  const broken = affected.filter(({ verdict, was }) => verdict === 'breaks' && was !== 'breaks');
  const owners = unique(broken.map(({ clientOwner }) => clientOwner ?? 'no owner'));
  return { ...listingOf(result, affected).page(query), newlyBroken: broken.length, owners };
}

export const orderListing = perResult(
  (result) =>
    new Listing(upgradeOrder(result), {
      text: ({ component, owner }) => [component, owner],
      facets: { action: ({ action }) => action },
      sorts: {},
    }),
);
