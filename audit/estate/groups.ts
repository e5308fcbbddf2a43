import { hostForCaller, hostIdFor } from '../../knowledge/hosts.ts';
import { callerAlias, endpointAlias, hostAlias, isEntryAlias, packageAlias } from '../../model/aliases.ts';
import type { Fields } from '../../model/fields.ts';
import { append, groupBy, unique } from '../../model/lists.ts';
import { CodeIndex } from './code-index.ts';
import { type Declarations, type Description, overlay } from './declarations.ts';
import type { Find } from './finds.ts';

/** The aliases that make one component, its id first. */
export type Group = string[];

/**
 * Decides which finds are one component. People's merges come first, then what entered components point at,
 * then firm evidence. Two entered components never merge by themselves, though they may share a find: staging and
 * production are often built from one repository.
 */
export function gatherGroups(finds: Map<string, Find>, declarations: Declarations): Group[] {
  const grouping = new Grouping(mergedByPeople(finds, declarations), declarations.splits);
  const code = new CodeIndex(finds.values());
  const byEndpoint = new Map<string, string[]>();
  for (const { kind, configs, alias } of finds.values()) {
    if (kind === 'server') for (const { entry } of configs) append(byEndpoint, entry.endpoint.key, alias);
  }
  for (const group of grouping.enteredFirst()) {
    const descriptions = descriptionsOf(group, declarations);
    if (descriptions.length === 0) continue;
    const fields = { kind: finds.get(group[0] ?? '')?.kind, ...overlay(descriptions) };
    for (const alias of pointedAt(fields, code, byEndpoint)) grouping.claim(group, alias);
  }
  for (const [alias, other] of firmLinks(finds, code)) grouping.link(alias, other);
  return grouping.remaining();
}

export function descriptionsOf(group: Group, { descriptions }: Declarations): Description[] {
  return group.flatMap((alias) => descriptions.get(alias) ?? []);
}

function mergedByPeople(finds: Map<string, Find>, { descriptions, merges }: Declarations): Group[] {
  const groups = new Map([...descriptions.keys(), ...finds.keys()].map((alias): [string, Group] => [alias, [alias]]));
  for (const { component, into } of merges) {
    const kept = groups.get(into) ?? [into];
    const merged = groups.get(component) ?? [component];
    if (kept === merged) continue;
    kept.push(...merged);
    for (const alias of kept) groups.set(alias, kept);
  }
  return unique(groups.values());
}

function pointedAt(fields: Fields, code: CodeIndex, byEndpoint: Map<string, string[]>): string[] {
  const { kind, name, endpoint, repository, callerNames = [] } = fields;
  const role = kind === 'server' || kind === 'gateway' ? 'server' : 'client';
  const host = kind === 'host' && name && hostIdFor(name);
  return [
    ...(endpoint ? [endpointAlias(endpoint), endpoint.key, ...(byEndpoint.get(endpoint.key) ?? [])] : []),
    ...(repository ? code.near(repository, role).map(({ alias }) => alias) : []),
    ...(host ? [hostAlias(host)] : []),
    ...callerNames.map(callerAlias),
    ...(name && kind !== 'server' ? [callerAlias(name)] : []),
  ];
}

/** Pairs of aliases that the evidence leaves no doubt about. The second of each keeps its identity. */
function* firmLinks(finds: Map<string, Find>, code: CodeIndex): Iterable<[string, string]> {
  const projects = [...finds.values()].filter((find) => find.code);
  const published = groupBy(projects, ({ kind, code }) => {
    const as = code?.unit.published;
    return kind === 'server' && as ? packageAlias(as.ecosystem, as.package) : null;
  });
  const named = groupBy(projects, ({ kind, name }) => (kind === 'client' ? callerAlias(name) : null));
  for (const find of finds.values()) {
    const [only, ...others] = published.get(find.alias) ?? named.get(find.alias) ?? projectsHolding(find, code);
    if (only && others.length === 0) yield [find.alias, only.alias];
    const host = find.alias === callerAlias(find.name) && hostForCaller(find.name);
    if (host) yield [find.alias, hostAlias(host)];
    for (const url of (find.kind === 'server' && find.code?.unit.urls) || []) {
      yield [endpointAlias({ url, command: null, machine: null }), find.alias];
    }
  }
}

/** For a server that a config starts from a local script: the projects on that machine which the script is in. */
function projectsHolding({ alias, configs }: Find, code: CodeIndex): Find[] {
  const entry = alias.startsWith('script:') ? configs[0]?.entry : undefined;
  const near = entry?.script ? code.near(entry.script, 'server') : [];
  return near.filter((project) => project.code?.scan.body.source.machine === entry?.endpoint.machine);
}

class Grouping {
  readonly #groups: Group[];
  readonly #splits: Declarations['splits'];
  readonly #home = new Map<string, Group>();
  readonly #takenBy = new Map<Group, Group[]>();

  constructor(groups: Group[], splits: Declarations['splits']) {
    this.#groups = groups;
    this.#splits = splits;
    for (const group of groups) for (const alias of group) this.#home.set(alias, group);
  }

  enteredFirst(): Group[] {
    return [...this.#groups.filter(isEntered), ...this.#groups.filter((group) => !isEntered(group))];
  }

  claim(group: Group, alias: string): void {
    const claimed = this.#home.get(alias);
    if (claimed) for (const holder of this.#holders(group)) this.#take(holder, claimed);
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

function isEntered(group: Group): boolean {
  return group.some(isEntryAlias);
}
