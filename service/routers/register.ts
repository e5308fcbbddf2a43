import { router } from '../trpc.ts';

export const registerRouter = router({});
