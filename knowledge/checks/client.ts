import type { CheckInfo } from '../../model/check.ts';

export const clientChecks: CheckInfo[] = [];
