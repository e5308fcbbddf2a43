import { initTRPC } from '@trpc/server';
import { ZodError } from 'zod';
import type { Context } from './context.ts';

const trpc = initTRPC.context<Context>().create({
  // Keeps stack traces out of replies.
  isDev: false,
  errorFormatter({ shape, error }) {
    if (!(error.cause instanceof ZodError)) return shape;
    const causes = error.cause.issues.map(({ path, message }) => `${path.at(-1)?.toString() ?? 'Input'}: ${message}`);
    return { ...shape, message: causes.join('; ') };
  },
});

export const { router, procedure, createCallerFactory } = trpc;
