import { findSdk, sdkById } from '../../knowledge/sdks.ts';
import { groupBy, unique } from '../../model/lists.ts';
import type { ScanReport, SdkUse, Signal, Unit } from '../../model/scan.ts';
import { type Role, roles } from '../../model/vocabulary.ts';
import type { ResolvedProject } from '../manifests/projects.ts';
import type { Dependency } from '../manifests/reader.ts';
import { asTransitive } from '../manifests/resolve.ts';
import { basename, join } from '../manifests/tree.ts';
import { redactText } from '../secrets/redact.ts';
import type { SourceFindings } from '../source/analyse.ts';
import { contextOf } from '../source/places.ts';
import { Placement } from './placement.ts';
import type { ServerListing } from './server-json.ts';

export interface Findings {
  /** What the scanned folder or repository is called. */
  name: string;
  projects: ResolvedProject[];
  hoisted: Dependency[];
  checkouts: ReadonlySet<string>;
  code: SourceFindings;
  listings: ServerListing[];
  provenanceOf(file: string): Pick<Unit, 'commit' | 'remote' | 'owners'>;
}

/** A project becomes a unit where an SDK, its code or a registry listing ties it to MCP. */
export function formUnits(findings: Findings): Pick<ScanReport, 'units' | 'sdks' | 'usages' | 'signals'> {
  const { projects, code } = findings;
  const placement = new Placement(projects, findings.checkouts);
  const usages = code.usages.map((usage) => ({ unit: placement.unitOf(usage.file), ...usage }));
  const signals = code.signals.map((signal) => ({ unit: placement.unitOf(signal.file), ...signal }));
  const signalsOf = groupBy(signals, ({ unit }) => unit);
  const sdks = projects.flatMap((project) =>
    rowsOf(withHoisted(project, signalsOf.get(project.id) ?? [], placement, findings.hoisted)),
  );
  const sdksOf = groupBy(sdks, ({ unit }) => unit);
  const rolesOf = (id: string): Role[] => rolesFrom(signalsOf.get(id) ?? [], sdksOf.get(id) ?? []);
  const related = unique([...sdksOf.keys(), ...signalsOf.keys(), ...usages.map(({ unit }) => unit)]);
  const servers = related.filter((id) => rolesOf(id).includes('server'));
  const listingsOf = groupBy(findings.listings, (listing) => listedUnit(listing, servers, placement));
  const withUses = new Set(usages.filter(({ context }) => context !== 'test').map(({ unit }) => unit));
  const isIncidental = (id: string): boolean =>
    isFixture(id, placement) ||
    !(rolesOf(id).length > 0 || withUses.has(id) || placement.projectsAt(id).some(choosesSdk));

  const units = unique([...related, ...listingsOf.keys()])
    .filter((id) => id !== undefined)
    .sort()
    .map((id): Unit => {
      const named = placement.projectsAt(id).filter(({ name }) => name);
      const project = named.find((one) => one.sdks.length > 0) ?? named[0];
      const isFile = sdksOf.get(id)?.some(({ file }) => file === id);
      const listings = listingsOf.get(id) ?? [];
      return {
        id,
        name: displayName(project) ?? (id === '.' ? findings.name : basename(id)),
        published:
          project?.name && !project.unpublished
            ? { ecosystem: project.ecosystem, package: project.name, version: project.version ?? null }
            : null,
        roles: roles.filter((role) => rolesOf(id).includes(role) || (role === 'server' && listings.length > 0)),
        // A folder belongs to whoever would own a new file in it.
        ...findings.provenanceOf(isFile ? id : join(id, 'file')),
        urls: unique(listings.flatMap(({ urls }) => urls)),
        hasSource: true,
        ...(listings.length === 0 && isIncidental(id) && { incidental: true }),
      };
    });
  return { units, sdks, usages, signals };
}

/** The checkout's own name says nothing: only folders inside it do. */
function isFixture(id: string, placement: Placement): boolean {
  const top = placement.ancestors(id).at(-1) ?? '.';
  return contextOf(`${top === '.' ? id : id.slice(top.length + 1)}/`) === 'test';
}

function choosesSdk({ ecosystem, sdks, buildsOnSdk }: ResolvedProject): boolean {
  return (
    buildsOnSdk ||
    sdks.some(({ package: name, direct, dev }) => direct && !dev && findSdk(ecosystem, name)?.bom !== name)
  );
}

function displayName(project: ResolvedProject | undefined): string | undefined {
  if (project?.ecosystem === 'golang') return project.name?.replace(/\/v\d+$/, '').replace(/.*\//, '');
  return project?.ecosystem === 'maven' ? project.name?.replace(/.*:/, '') : project?.name;
}

function rowsOf({ id, ecosystem, sdks }: ResolvedProject): SdkUse[] {
  return sdks.map(({ package: name, version, range, file, direct, dev }) => ({
    ecosystem,
    package: name,
    version: version ?? null,
    // A range can be an address with a token in it.
    range: range?.includes(':') ? redactText(range) : range || null,
    direct: direct ?? false,
    unit: id,
    file,
    dev: dev ?? false,
  }));
}

/** Node lets code import an SDK that only a project above it declares. */
function withHoisted(
  project: ResolvedProject,
  signals: Signal[],
  placement: Placement,
  outer: Dependency[],
): ResolvedProject {
  if (project.ecosystem !== 'npm' || signals.length === 0) return project;
  const imported = unique(signals.flatMap(({ sdk }) => sdkById(sdk ?? '')?.names ?? []));
  const above = placement.ancestors(project.id).flatMap((id) => placement.projectsAt(id));
  const inReach = above.flatMap(({ ecosystem, sdks }) => (ecosystem === 'npm' ? sdks : []));
  if (placement.ancestors(project.id).includes('.')) inReach.push(...outer);
  const hoisted = imported
    .flatMap((name) => inReach.find((one) => one.package === name) ?? [])
    .filter((one) => !project.sdks.includes(one));
  return { ...project, sdks: [...project.sdks, ...hoisted.map(asTransitive)] };
}

/** A server's sample client does not make it a client, so examples count only where there is no other code. */
function rolesFrom(signals: Signal[], sdks: SdkUse[]): Role[] {
  const inCode = signals.filter(({ context }) => context === 'code');
  const seen = inCode.length > 0 ? inCode : signals.filter(({ context }) => context === 'example');
  // A Spring starter sets up its role with no code at all.
  const telling = seen.length > 0 ? sdks.filter((sdk) => sdk.package.includes('-starter-')) : sdks;
  return [...seen.map(({ role }) => role), ...telling.flatMap(rolesOfPackage)];
}

function rolesOfPackage({ ecosystem, package: name, direct, dev }: SdkUse): Role[] {
  const sdk = direct && !dev ? findSdk(ecosystem, name) : undefined;
  if (!sdk || sdk.generalPurpose) return [];
  if (sdk.roles.length === 1) return sdk.roles;
  // An SDK for both roles may ship each in an artifact named for it.
  return sdk.roles.filter((role) => name.replace('.AspNetCore', '-server').includes(`-${role}`));
}

/** A monorepo often keeps `server.json` at the top, away from the package that it lists. It may fit none. */
function listedUnit({ file, packages }: ServerListing, servers: string[], placement: Placement): string | undefined {
  const nearest = placement.unitOf(file);
  if (servers.includes(nearest)) return nearest;
  const below = servers.filter((id) => placement.ancestors(id).includes(nearest));
  const named = below.find((id) => placement.projectsAt(id).some(({ name }) => name && packages.includes(name)));
  return named ?? (below.length > 1 ? undefined : (below[0] ?? nearest));
}
