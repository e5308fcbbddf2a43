import { router } from '../trpc.ts';

export const appRouter = router({});
