import { router } from '../trpc.ts';

export const clientRouter = router({});
