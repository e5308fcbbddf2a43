import { router } from '../trpc.ts';

export const probeRouter = router({});
