import type { CheckInfo } from '../../model/check.ts';
import { clientChecks } from './client.ts';
import { scenarioChecks } from './scenarios.ts';
import { serverChecks } from './server.ts';

export const allChecks: readonly CheckInfo[] = [...serverChecks, ...scenarioChecks, ...clientChecks];

const byId = new Map(allChecks.map((check) => [check.id, check]));

export function checkInfo(id: string): CheckInfo | undefined {
  return byId.get(id);
}
