import type { CheckInfo } from '../../model/check.ts';

export const scenarioChecks: CheckInfo[] = [];
