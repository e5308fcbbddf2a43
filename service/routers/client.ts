import { z } from 'zod';
import { clientPage } from '../clients/client-page.ts';
import { commandWords } from '../command-words.ts';
import { procedure, router } from '../trpc.ts';

const Client = z.object({ client: z.string() });
const Command = Client.extend({
  command: z.string().max(8000),
  cwd: z.string().optional(),
  timeout: z.number().positive().max(3_600_000).optional(),
});

// The stage is loaded on first use, which keeps it out of every start of the app.
export const clientRouter = router({
  page: procedure.input(Client).query(({ ctx, input }) => clientPage(ctx, input.client)),

  test: procedure
    .input(Command.extend({ oneAtATime: z.boolean().optional() }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Testing a client', async (work) =>
        (await import('../clients/test-client.ts')).testClient(
          ctx,
          { ...input, command: commandWords(input.command) },
          work,
        ),
      ),
    ),

  testPairing: procedure
    .input(Command.extend({ against: z.string(), allowTools: z.array(z.string()).optional() }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Testing a pairing', async (work) =>
        (await import('../clients/test-pairing.ts')).testPairing(
          ctx,
          { ...input, command: commandWords(input.command) },
          work,
        ),
      ),
    ),

  startLive: procedure
    .input(Client.extend({ transport: z.enum(['http', 'stdio']) }))
    .mutation(async ({ ctx, input }) => (await import('../clients/live-test.ts')).startLiveTest(ctx, input)),

  moveLive: procedure
    .input(z.object({ id: z.string(), move: z.enum(['next', 'finish']) }))
    .mutation(async ({ input }) => (await import('../clients/live-test.ts')).moveLiveTest(input)),
});
