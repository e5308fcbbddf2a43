import { z } from 'zod';
import { allChecks } from '../../knowledge/checks/index.ts';
import { saveRun, startProbe } from '../probe/by-hand.ts';
import { sendComposed } from '../probe/compose.ts';
import { forgetAccess, keepCredential, listAccess, removeCredential } from '../probe/credentials.ts';
import { procedure, router } from '../trpc.ts';

const Pasted = z.string().max(1_000_000);
const Blank = z
  .string()
  .trim()
  .max(4_000)
  .transform((text) => text || undefined)
  .optional();
const network = z.object({ ca: Blank, cert: Blank, key: Blank, allowHosts: z.array(z.string()).optional() }).optional();
const flag = z.boolean().optional();

export const probeRouter = router({
  catalogue: procedure.query(() => allChecks),
  start: procedure
    .input(
      z.object({
        target: Pasted,
        headers: Pasted.optional(),
        quick: flag,
        readResource: flag,
        expectsOAuth: flag,
        timeout: z.number().positive().max(3_600_000).optional(),
        network,
      }),
    )
    .mutation(({ ctx, input }) => startProbe(ctx, input)),
  save: procedure
    .input(z.object({ run: z.string(), name: Blank, environment: Blank, owner: Blank }))
    .mutation(({ ctx, input: { run, ...fields } }) =>
      saveRun(ctx, run, Object.fromEntries(Object.entries(fields).filter(([, value]) => value))),
    ),
  send: procedure
    .input(
      z.object({
        run: z.string(),
        era: z.enum(['modern', 'legacy']),
        message: Pasted,
        headers: Pasted.optional(),
        confirmed: flag,
      }),
    )
    .mutation(({ ctx, input }) => sendComposed(ctx, input)),

  access: procedure.query(() => listAccess()),
  signIn: procedure
    .input(
      z.object({
        url: z.string().trim(),
        issuer: Blank,
        clientId: Blank,
        clientSecret: Blank,
        scope: Blank,
        clientCredentials: flag,
        port: z.int().min(0).max(65_535).optional(),
        network,
      }),
    )
    .mutation(({ ctx, input }) =>
      ctx.jobs.start<{ issuer: string }, string>('Signing in', async (work) => {
        const { signIn, openInBrowser } = await import('../probe/sign-in.ts');
        return signIn(input, work.signal, (address) => {
          work.progress({ message: 'Waiting for you to sign in, in your browser' });
          work.publish(address);
          openInBrowser(address);
        });
      }),
    ),
  forget: procedure.input(z.object({ address: z.string() })).mutation(({ input }) => forgetAccess(input.address)),
  keepCredential: procedure
    .input(z.object({ name: z.string().trim(), secret: Pasted }))
    .mutation(({ input }) => keepCredential(input.name, input.secret)),
  removeCredential: procedure
    .input(z.object({ name: z.string().trim() }))
    .mutation(({ input }) => removeCredential(input.name)),
});
