import type { CheckInfo } from '../../model/check.ts';

export const serverChecks: CheckInfo[] = [];
