import { z } from 'zod';
import { sdks } from '../../knowledge/sdks.ts';
import { waitingForApproval } from '../inventory/approvals.ts';
import { procedure, router } from '../trpc.ts';
import { viewComponent } from '../views/component.ts';
import { listComponents, matchingComponents } from '../views/components.ts';
import { viewEvidence } from '../views/evidence.ts';
import { listChanges, listDecisions } from '../views/history.ts';
import { listIntegrations } from '../views/integrations.ts';
import { ListQuery } from '../views/listing.ts';
import { countEstate, valuesInUse, viewOverview } from '../views/overview.ts';
import { searchEstate } from '../views/search.ts';
import { sourceListing, waitingListing } from '../views/sources.ts';

const list = procedure.input(ListQuery);

export const viewsRouter = router({
  overview: procedure.query(({ ctx }) => viewOverview(ctx)),
  counts: procedure.query(({ ctx }) => countEstate(ctx.result())),
  changes: procedure
    .input(z.object({ component: z.string().optional() }))
    .query(({ ctx, input }) => listChanges(ctx, input.component)),
  decisions: list.query(({ ctx, input }) => listDecisions(ctx, input)),
  components: list.query(({ ctx, input }) => listComponents(ctx.result(), input)),
  componentIds: list.query(({ ctx, input }) => matchingComponents(ctx.result(), input).map(({ id }) => id)),
  integrations: list.query(({ ctx, input }) => listIntegrations(ctx.result(), input)),
  sources: list.query(({ ctx, input }) => sourceListing(ctx.result()).page(input)),
  component: procedure
    .input(z.object({ id: z.string() }))
    .query(({ ctx, input }) => viewComponent(ctx.result(), input.id)),
  evidence: procedure.input(z.object({ id: z.number().int() })).query(({ ctx, input }) => viewEvidence(ctx, input.id)),
  search: procedure
    .input(z.object({ q: z.string().max(2000) }))
    .query(({ ctx, input }) => searchEstate(ctx.result(), input.q)),
  waiting: list.query(({ ctx, input }) => waitingListing(ctx).page(input)),
  waitingCount: procedure.query(({ ctx }) => waitingForApproval(ctx).length),
  sdkNames: procedure
    .input(z.object({ ecosystem: z.string() }))
    .query(({ input }) => sdks.filter(({ ecosystem }) => ecosystem === input.ecosystem).flatMap(({ names }) => names)),
  valuesInUse: procedure.query(({ ctx }) => valuesInUse(ctx.result())),
});
