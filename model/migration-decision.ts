import type { Day, Feature } from './vocabulary.ts';

export type MigrationDecision = {
  kind: 'assign';
  component: string;
  feature: Feature;
  owner?: string | null;
  due?: Day | null;
  plan?: string | null;
  ticket?: string | null;
};
