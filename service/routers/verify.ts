import { router } from '../trpc.ts';

export const verifyRouter = router({});
