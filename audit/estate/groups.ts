import { hostForCaller, hostIdFor } from '../../knowledge/hosts.ts';
import { callerAlias, endpointAlias, hostAlias, packageAlias, readScriptAlias } from '../../model/aliases.ts';
import type { Fields } from '../../model/fields.ts';
import { nameKey } from '../../model/keys.ts';
import { append, groupBy, unique } from '../../model/lists.ts';
import type { ComponentKind, Role } from '../../model/vocabulary.ts';
import { CodeIndex } from './code-index.ts';
import { type Declarations, type Description, overlay } from './declarations.ts';
import type { Find } from './finds.ts';
import { type Group, Grouping, isEntered } from './grouping.ts';

interface Described {
  group: Group;
  fields: Fields;
}

/**
 * Decides which finds are one component. People's merges come first, then what entered components point at,
 * then firm evidence. Two entered components never merge by themselves, though they may share a find: staging and
 * production are often built from one repository.
 */
export function gatherGroups(finds: Map<string, Find>, declarations: Declarations): Group[] {
  const groups = mergedByPeople(finds, declarations);
  const grouping = new Grouping(groups, declarations.splits);
  const code = new CodeIndex(finds.values());
  const described = [...groups.filter(isEntered), ...groups.filter((group) => !isEntered(group))].flatMap(
    (group): Described[] => {
      const descriptions = descriptionsOf(group, declarations);
      const kind = finds.get(group[0] ?? '')?.kind;
      return descriptions.length > 0 ? [{ group, fields: { kind, ...overlay(descriptions) } }] : [];
    },
  );
  const byEndpoint = new Map<string, string[]>();
  for (const { kind, configs, alias } of finds.values()) {
    if (kind === 'server') for (const { entry } of configs) append(byEndpoint, entry.endpoint.key, alias);
  }
  for (const { group, fields } of described) {
    for (const alias of pointedAt(fields, code, byEndpoint)) grouping.claim(group, alias);
  }
  claimByAddress(grouping, described, finds);
  for (const [alias, other] of firmLinks(finds, code)) grouping.link(alias, other);
  claimByName(grouping, described, finds);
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
  const { kind, name, endpoint, launches, repository, callerNames = [] } = fields;
  const host = kind === 'host' && name && hostIdFor(name);
  const projects = repository
    ? code.near(repository, roleOf(kind))
    : projectsHolding((endpoint?.command && launches) || '', code);
  return [
    ...(endpoint ? (byEndpoint.get(endpoint.key) ?? []) : []),
    // The key of a plain URL is also its address, which several entered servers may have.
    ...(endpoint?.command ? [endpoint.key] : []),
    ...projects.map(({ alias }) => alias),
    ...(host ? [hostAlias(host)] : []),
    ...callerNames.map(callerAlias),
    ...(name && kind !== 'server' ? [callerAlias(name)] : []),
  ];
}

/** The same URL less its query, or the same program. Where several were entered at one address, the name decides. */
function claimByAddress(grouping: Grouping, described: Described[], finds: Map<string, Find>): void {
  const byAddress = groupBy(
    described,
    ({ fields: { endpoint, launches } }) => endpoint && ((endpoint.command && launches) || endpointAlias(endpoint)),
  );
  for (const [address, all] of byAddress) {
    if (!address || grouping.isTaken(address)) continue;
    const entered = all.filter(({ group }) => isEntered(group));
    const sharing = entered.length > 0 ? entered : all;
    const find = finds.get(address);
    const names = new Set(find?.configs.map(({ entry }) => nameKey(entry.name)));
    const isMeant = ({ fields }: Described): boolean =>
      sharing.length === 1 || names.has(nameKey(fields.name ?? '')) || fields.endpoint?.key === find?.endpoint?.key;
    for (const { group } of sharing.filter(isMeant)) grouping.claim(group, address);
  }
}

/** An entry that names no place is the one find of its name, whether the scan or the entry came first. */
function claimByName(grouping: Grouping, described: Described[], finds: Map<string, Find>): void {
  const placeless = described.filter(({ group, fields }) => isEntered(group) && !fields.endpoint && !fields.repository);
  if (placeless.length === 0) return;
  const keyOf = (kind: ComponentKind | undefined, name = ''): string => `${roleOf(kind)} ${nameKey(name)}`;
  const renamed = new Map(described.map(({ group, fields }) => [group[0], fields.name]));
  const named = new Map<string, Find[]>();
  for (const [id = ''] of grouping.remaining()) {
    const find = finds.get(id);
    if (!find || find.code?.unit.incidental || grouping.isTaken(id)) continue;
    const inConfigs = find.kind === 'server' ? find.configs.map(({ entry }) => entry.name) : [];
    const keys = [renamed.get(id) ?? find.name, find.name, ...inConfigs].map((name) => keyOf(find.kind, name));
    for (const key of unique(keys)) append(named, key, find);
  }
  for (const [key, entered] of groupBy(placeless, ({ fields }) => keyOf(fields.kind, fields.name))) {
    const [only, ...others] = named.get(key) ?? [];
    if (!only || others.length > 0) continue;
    // Environments share a repository, but not an endpoint. Nor is a config's label enough to overrule an entered era.
    const isDoubtful = entered.length > 1 || entered.some(({ fields }) => fields.era || fields.versions || fields.sdk);
    if (only.code || !isDoubtful) for (const { group } of entered) grouping.claim(group, only.alias);
  }
}

function roleOf(kind: ComponentKind | undefined): Role {
  return kind === 'server' || kind === 'gateway' ? 'server' : 'client';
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
    const [only, ...others] = published.get(find.alias) ?? named.get(find.alias) ?? projectsHolding(find.alias, code);
    if (only && others.length === 0) yield [find.alias, only.alias];
    const host = find.alias === callerAlias(find.name) && hostForCaller(find.name);
    if (host) yield [find.alias, hostAlias(host)];
    for (const url of (find.kind === 'server' && find.code?.unit.urls) || []) {
      yield [endpointAlias({ url, command: null, machine: null }), find.alias];
    }
  }
}

/** For a server that is started from a local script: the projects on that machine which the script is in. */
function projectsHolding(alias: string, code: CodeIndex): Find[] {
  const script = readScriptAlias(alias);
  if (!script) return [];
  return code.running(script.path).filter((project) => project.code?.scan.body.source.machine === script.machine);
}
