import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { findSdk } from '../../knowledge/sdks.ts';
import type { NewDecision, Wrapper } from '../../model/decision.ts';
import { ecosystems } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';

const name = z.string().trim().min(1);

export const WrapperInput = z
  .strictObject({ ecosystem: z.enum(ecosystems), package: name, wraps: name, version: name.optional() })
  .refine(({ ecosystem, wraps }) => findSdk(ecosystem, wraps), {
    path: ['wraps'],
    error: 'it is not a known MCP SDK of that ecosystem',
  });

export function wrapperAdditions(ctx: Context, wrappers: readonly Wrapper[]): NewDecision[] {
  const known = ctx.result().wrappers;
  return wrappers
    .filter((wrapper) => !known.some((each) => isDeepStrictEqual(each, wrapper)))
    .map((wrapper) => ({ kind: 'add-wrapper', wrapper }));
}
