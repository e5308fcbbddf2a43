import type { Risk } from './rollout.ts';
import type { Basis, Day, Feature, Instant, Role, Verdict } from './vocabulary.ts';

export interface Judgement {
  verdict: Verdict;
  basis: Basis;
  reason: string;
  /** The revision that the two would agree on. Null where there is none, or it is not known. */
  revision: string | null;
  /** The smallest change that mends it, and the side that has to make it. Null where it works. */
  fix: { side: Role; change: string } | null;
}

/** The verdict on one integration. Its evidence is on the integration that has the same `id`. */
export interface Cell extends Judgement {
  id: string;
  /** Names. */
  client: string;
  server: string;
  clientId: string;
  serverId: string;
  clientOwner: string | null;
  serverOwner: string | null;
  environment: string | null;
  /** The date of the evidence that decided it. */
  at: Instant | null;
  /** What the client relies on that the modern revision removes or deprecates. */
  reliesOn: Feature[];
  /** What traffic shows of this pairing, however old. */
  traffic: { calls: number; firstAt: Instant; lastAt: Instant } | null;
  risk: Risk;
}

/** Changes to suppose, in any combination. Components are given by id. */
export interface WhatIf {
  dropLegacy?: readonly string[];
  /** These clients come to speak both eras. */
  upgrade?: readonly string[];
  /** These clients come to speak only the modern revision. */
  modernOnly?: readonly string[];
  /** Every deprecated feature that may be removed by this day is removed. */
  date?: Day;
}

export interface SupposedCell extends Cell {
  /** The verdict today. */
  was: Verdict;
}

/** One move in an order of upgrades that breaks no pairing. */
export interface UpgradeStep {
  /** Steps of one wave may be taken in any order, once every earlier wave is done. */
  wave: number;
  action: 'find-out' | 'go-dual' | 'move-client' | 'drop-legacy';
  componentId: string;
  component: string;
  environment: string | null;
  owner: string | null;
  reason: string;
  /** The names of the components whose steps must come first. */
  after: string[];
}

/** The owner of the side that has to change. */
export function fixerOf({ fix, clientOwner, serverOwner }: Cell): string | null {
  return fix?.side === 'server' ? serverOwner : clientOwner;
}
