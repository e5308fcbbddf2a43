import { z } from 'zod';
import { proposeSlices } from '../../audit/rollout/slices.ts';
import { roles } from '../../model/vocabulary.ts';
import { addPairing, PairingInput } from '../migration/add-pairing.ts';
import {
  AttestInput,
  attest,
  SignOffInput,
  signOff,
  WaiveInput,
  WithdrawInput,
  waive,
  withdraw,
} from '../migration/decide-gates.ts';
import { AssessInput, AssignInput, assess, assign } from '../migration/decide-items.ts';
import {
  MoveSliceInput,
  moveSlice,
  removeSlice,
  SaveSliceInput,
  SliceAt,
  saveSlice,
} from '../migration/decide-slices.ts';
import { closedItems, itemDetail, itemListing, ownerLoads } from '../migration/deprecations-view.ts';
import { ownersIn } from '../migration/items.ts';
import { cellDetail, cellGrid, groupCells, listCells, listSupposed, orderListing } from '../migration/matrix-view.ts';
import {
  componentMigration,
  gateDetail,
  legacyGates,
  namedMembers,
  namesFor,
  rolloutGates,
  sliceRow,
} from '../migration/rollout-view.ts';
import { procedure, router } from '../trpc.ts';
import { ListQuery } from '../views/listing.ts';
import { trendToDate } from '../views/overview.ts';

const byId = procedure.input(z.object({ id: z.string() }));
const list = procedure.input(ListQuery);
const names = z.array(z.string()).optional();
const WhatIfInput = z.object({ dropLegacy: names, upgrade: names, modernOnly: names, date: z.string().optional() });

export const migrationRouter = router({
  summary: procedure.query(({ ctx }) => ctx.result().summary),
  names: procedure
    .input(z.object({ role: z.enum(roles), typed: z.string() }))
    .query(({ ctx, input }) => namesFor(ctx.result(), input.role, input.typed)),
  owners: procedure.query(({ ctx }) => ownersIn(ctx.result())),
  ofComponent: byId.query(({ ctx, input }) => componentMigration(ctx.result(), input.id)),

  cells: list.query(({ ctx, input }) => listCells(ctx.result(), input)),
  grid: list.query(({ ctx, input }) => cellGrid(ctx.result(), input)),
  groups: procedure
    .input(z.object({ by: z.enum(['team', 'environment', 'host', 'sdk']), query: ListQuery }))
    .query(({ ctx, input }) => groupCells(ctx.result(), input.by, input.query)),
  cell: byId.query(({ ctx, input }) => cellDetail(ctx.result(), input.id)),
  whatIf: procedure
    .input(z.object({ change: WhatIfInput, query: ListQuery }))
    .query(({ ctx, input }) => listSupposed(ctx.result(), input.change, input.query)),
  order: list.query(({ ctx, input }) => orderListing(ctx.result()).page(input)),
  addPairing: procedure.input(PairingInput).mutation(({ ctx, input }) => addPairing(ctx, input)),
  assess: procedure.input(AssessInput).mutation(({ ctx, input }) => assess(ctx, input)),

  items: list.query(({ ctx, input }) => itemListing(ctx.result()).page(input)),
  matchingItems: list.query(({ ctx, input }) =>
    itemListing(ctx.result())
      .matching(input)
      .map(({ id, revision }) => ({ id, revision })),
  ),
  item: byId.query(({ ctx, input }) => itemDetail(ctx, input.id)),
  ownerLoads: procedure.query(({ ctx }) => ownerLoads(ctx.result())),
  closedItems: list.query(({ ctx, input }) => closedItems(ctx, input)),
  burnDown: procedure.query(({ ctx }) => trendToDate(ctx)),
  assign: procedure.input(AssignInput).mutation(({ ctx, input }) => assign(ctx, input)),

  gates: list.query(({ ctx, input }) => rolloutGates(ctx.result()).page(input)),
  legacyGates: list.query(({ ctx, input }) => legacyGates(ctx.result()).page(input)),
  gate: byId.query(({ ctx, input }) => gateDetail(ctx.result(), input.id)),
  attest: procedure.input(AttestInput).mutation(({ ctx, input }) => attest(ctx, input)),
  waive: procedure.input(WaiveInput).mutation(({ ctx, input }) => waive(ctx, input)),
  withdraw: procedure.input(WithdrawInput).mutation(({ ctx, input }) => withdraw(ctx, input)),
  signOff: procedure.input(SignOffInput).mutation(({ ctx, input }) => signOff(ctx, input)),

  slices: procedure.query(({ ctx }) => {
    const result = ctx.result();
    return {
      planned: result.slices.map((slice) => sliceRow(result, slice)),
      proposed: proposeSlices(result).map((each) => ({ ...each, members: namedMembers(result, each.members) })),
    };
  }),
  saveSlice: procedure.input(SaveSliceInput).mutation(({ ctx, input }) => saveSlice(ctx, input)),
  moveSlice: procedure.input(MoveSliceInput).mutation(({ ctx, input }) => moveSlice(ctx, input)),
  removeSlice: procedure.input(SliceAt).mutation(({ ctx, input }) => removeSlice(ctx, input)),
});
