import type { FieldChanges } from './fields.ts';
import type { MigrationDecision } from './migration-decision.ts';
import type { Source } from './scan.ts';
import type { Instant } from './vocabulary.ts';

/** Decisions name a component by any of its aliases, so that they follow it through merges. */
export type InventoryDecision =
  | {
      kind: 'add-source';
      source: Source /** Came as a snapshot, and is not scanned from here. */;
      imported?: boolean;
      file?: string;
    }
  | { kind: 'remove-source'; key: string }
  | { kind: 'describe'; component: string; fields: FieldChanges /** The estate file it came from. */; file?: string }
  /** An estate file is now at another path. */
  | { kind: 'move-file'; from: string; to: string }
  | { kind: 'merge'; component: string; into: string }
  | { kind: 'split'; alias: string; from: string }
  | { kind: 'keep-apart'; component: string; from: string }
  /** An in-house package that wraps an SDK. */
  | { kind: 'add-wrapper'; wrapper: Wrapper };

export interface Wrapper {
  ecosystem: string;
  package: string;
  /** The package it wraps, and the version of that inside it where no lockfile says. */
  wraps: string;
  version?: string;
}

export type NewDecision = (InventoryDecision | MigrationDecision) & { reason?: string };

/** Append-only. A later decision replaces an earlier one on the same matter. */
export type Decision = NewDecision & { id: number; by: string; at: Instant };
