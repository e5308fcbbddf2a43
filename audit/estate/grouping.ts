import { isEntryAlias } from '../../model/aliases.ts';
import { append } from '../../model/lists.ts';
import type { Declarations } from './declarations.ts';

/** The aliases that make one component, its id first. */
export type Group = string[];

/** Joins groups, but never two entered ones, nor what a person has split. */
export class Grouping {
  readonly #groups: Group[];
  readonly #splits: Declarations['splits'];
  readonly #home = new Map<string, Group>();
  readonly #takenBy = new Map<Group, Group[]>();

  constructor(groups: Group[], splits: Declarations['splits']) {
    this.#groups = groups;
    this.#splits = splits;
    for (const group of groups) for (const alias of group) this.#home.set(alias, group);
  }

  claim(group: Group, alias: string): void {
    const claimed = this.#home.get(alias);
    if (claimed) for (const holder of this.#holders(group)) this.#take(holder, claimed);
  }

  isTaken(alias: string): boolean {
    const group = this.#home.get(alias);
    return group !== undefined && (this.#takenBy.has(group) || isEntered(group));
  }

  link(alias: string, other: string): void {
    const left = this.#home.get(alias);
    const right = this.#home.get(other);
    if (left && right && !this.#joinSoleHolder(left, right)) this.#joinSoleHolder(right, left);
  }

  remaining(): Group[] {
    return this.#groups.filter((group) => !this.#takenBy.has(group));
  }

  #holders(group: Group): Group[] {
    return this.#takenBy.get(group)?.flatMap((taker) => this.#holders(taker)) ?? [group];
  }

  #joinSoleHolder(group: Group, other: Group): boolean {
    const [holder, ...more] = this.#holders(other);
    return holder !== undefined && more.length === 0 && !this.#takenBy.has(group) && this.#take(holder, group);
  }

  #take(holder: Group, group: Group): boolean {
    if (isEntered(group) || holder.includes(group[0] ?? '')) return false;
    if (this.#keptApart(group, holder) || this.#keptApart(holder, group)) return false;
    holder.push(...group.filter((alias) => !holder.includes(alias)));
    append(this.#takenBy, group, holder);
    return true;
  }

  #keptApart(group: Group, from: Group): boolean {
    return group.some((alias) => this.#splits.has(alias) && from.some((other) => this.#splits.get(alias)?.has(other)));
  }
}

export function isEntered(group: Group): boolean {
  return group.some(isEntryAlias);
}
