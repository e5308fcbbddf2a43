import type { FeatureUse } from './estate.ts';
import type { Day, Feature } from './vocabulary.ts';

export interface FeatureInfo {
  title: string;
  /** `removed`: the modern revision no longer has it. `deprecated`: a later revision may remove it. */
  state: 'deprecated' | 'removed';
  replacement: string;
  /** For a removed feature, the date of the revision that removed it. */
  earliestRemoval: Day;
  spec: string;
}

/** What people add to an item. */
export interface Assignment {
  owner: string | null;
  due: Day | null;
  plan: string | null;
  ticket: string | null;
}

/** One feature that one component uses. It exists for as long as evidence of the use does. */
export interface DeprecationItem extends FeatureInfo, Assignment {
  id: string;
  /** The name. */
  component: string;
  componentId: string;
  environment: string | null;
  feature: Feature;
  /** `owner` was assigned to this item, and is not just the component's. */
  assigned: boolean;
  /** Past its due date or, with none set, a deprecated feature past its earliest removal. */
  overdue: boolean;
  /** No fresh evidence shows the use, and none shows that it went. */
  stale: boolean;
  uses: FeatureUse[];
  /** The id of the last decision on it, to detect edits that collide. */
  revision: number;
}
