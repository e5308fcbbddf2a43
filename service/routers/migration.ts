import { router } from '../trpc.ts';

export const migrationRouter = router({});
