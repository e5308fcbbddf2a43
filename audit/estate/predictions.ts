import { hostIdFor, hostName } from '../../knowledge/hosts.ts';
import { findSdk } from '../../knowledge/sdks.ts';
import { hostAlias } from '../../model/aliases.ts';
import type { Wrapper } from '../../model/decision.ts';
import type { Side } from '../../model/estate.ts';
import type { Fields } from '../../model/fields.ts';
import { type Profile, supportIn } from '../../model/profile.ts';
import type { ConfigEntry, SdkVersion, Signal } from '../../model/scan.ts';
import { type Evidence, ecosystems, type Role, type Transport } from '../../model/vocabulary.ts';
import { sdkLabel } from '../../model/wording.ts';
import { codeProfile } from '../profiles/code.ts';
import { hostProfile } from '../profiles/host.ts';
import type { Description } from './declarations.ts';
import { type CodeFind, type ConfigFind, scanEvidence } from './finds.ts';
import { sideOf, speaksOver, speaksRevisions } from './sides.ts';

/** What code, configs and people's own words predict that a party speaks, however old they are. */
export class Predictions {
  readonly #wrappers: Wrapper[];
  /** An estate holds few distinct SDK versions and hosts, many times over. */
  readonly #profiles = new Map<string, Profile>();

  constructor(wrappers: Wrapper[]) {
    this.#wrappers = wrappers;
  }

  /** Gives its side over any transport, working the profile out once. */
  fromCode(code: CodeFind, role: Role): (transport: Transport | null) => Side {
    const { scan, unit } = code;
    const shipped = code.sdks.filter(({ dev }) => !dev);
    const sdks = shipped.length > 0 ? shipped : code.sdks;
    const profile = codeProfile({
      role,
      sdks,
      // Programs, images and SBOMs show no source, so the lack of an opt-in there means nothing.
      signals: unit.hasSource ? code.signals : null,
      wrappers: this.#wrappers,
    });
    const evidence = [
      ...code.signals
        .filter((signal) => decidesEra(signal, role))
        .map((signal) => scanEvidence(scan, signal, signal.match)),
      ...sdks.map((sdk) => scanEvidence(scan, sdk, sdkLabel(sdk))),
    ];
    if (evidence.length === 0) evidence.push(scanEvidence(scan, { file: unit.id }, 'Hand-written protocol code'));
    const since = scan.body.changedAt[unit.id];
    return (transport) => sideOf(speaksOver(profile, transport), evidence, profile.transports, since);
  }

  /** The host application, or the bridge that it goes through, as the server meets it. */
  fromHost({ scan, entry, hostVersion }: ConfigFind): Side {
    const { host, transport, optIn, bridged, endpoint } = entry;
    const profile = bridged
      ? this.#installed('client', launchedSdks(entry))
      : this.#remember(`${host} ${hostVersion} ${transport} ${optIn}`, () => hostProfile(entry, hostVersion));
    const summary = `${[hostName(host), hostVersion].filter(Boolean).join(' ')} has it as "${entry.name}"${bridged ? `, through ${entry.package}` : ''}`;
    // Hosts that fall back from one HTTP transport to the other say so in their profile. A bridge's flags fix it.
    const transports =
      bridged && endpoint.transport !== 'http (unspecified)' ? [endpoint.transport] : profile.transports;
    const speaks = speaksOver(profile, endpoint.transport);
    return sideOf(speaks, [scanEvidence(scan, entry, summary)], transports, scan.body.changedAt[hostAlias(host)]);
  }

  /** A stdio server, by the SDK installed behind its launcher. */
  fromLauncher({ scan, entry }: ConfigFind): Side | null {
    if (entry.bridged || entry.sdks.length === 0) return null;
    const evidence = entry.sdks.map((sdk) => scanEvidence(scan, entry, `${sdkLabel(sdk)} is installed behind it`));
    return sideOf(this.#installed('server', entry.sdks).stdio, evidence, ['stdio']);
  }

  /** A person's word has no expiry, but settles no gate criterion that a test could. */
  fromPerson(
    fields: Fields,
    description: Description | undefined,
    role: Role,
    transport: Transport | null,
  ): Side | null {
    if (!description) return null;
    const said = (what: string): Evidence[] => [
      { basis: 'declared', at: description.at, summary: `${description.by} entered ${what}` },
    ];
    const transports = fields.transport && fields.transport !== 'http (unspecified)' ? [fields.transport] : [];
    const revisions = fields.versions?.length ? fields.versions.toSorted() : null;
    const support = fields.era ? supportIn(fields.era) : revisions && speaksRevisions(revisions);
    if (support) {
      const what = fields.era ?? `speaking ${revisions?.join(', ')}`;
      return sideOf(
        { ...support, revisions, reason: `Entered by hand as ${what}.` },
        said(`it as ${what}`),
        transports,
      );
    }
    const sdk = declaredSdk(fields);
    const host = role === 'client' && fields.hostApplication && hostIdFor(fields.hostApplication);
    const profile = sdk
      ? this.#installed(role, [sdk])
      : host && this.#remember(host, () => hostProfile({ host }, null));
    if (!profile) return null;
    return sideOf(
      speaksOver(profile, transport ?? fields.transport ?? null),
      said(sdk ? sdkLabel(sdk) : `its host application`),
      transports,
    );
  }

  #installed(role: Role, sdks: SdkVersion[]): Profile {
    return this.#remember(`${role} ${sdks.map(sdkLabel)}`, () =>
      codeProfile({ role, sdks, signals: null, wrappers: this.#wrappers }),
    );
  }

  #remember(key: string, make: () => Profile): Profile {
    const profile = this.#profiles.get(key) ?? make();
    this.#profiles.set(key, profile);
    return profile;
  }
}

export function declaredSdk({ sdk, sdkVersion }: Fields): SdkVersion | null {
  if (!sdk) return null;
  // `mcp` is a package in more than one ecosystem. Python's is meant unless it is written as `gem:mcp`.
  const named = ecosystems.find((ecosystem) => sdk.startsWith(`${ecosystem}:`));
  const name = named ? sdk.slice(named.length + 1) : sdk;
  const ecosystem = named ?? ecosystems.find((each) => findSdk(each, name));
  return ecosystem ? { ecosystem, package: name, version: sdkVersion ?? null, range: null, direct: true } : null;
}

function launchedSdks({ registry, package: name, version, sdks }: ConfigEntry): SdkVersion[] {
  if (!name || (registry !== 'npm' && registry !== 'pypi') || sdks.some((sdk) => sdk.package === name)) return sdks;
  return [{ ecosystem: registry, package: name, version, range: null, direct: true }, ...sdks];
}

function decidesEra(signal: Signal, role: Role): boolean {
  return signal.role === role && signal.context === 'code' && signal.effect !== 'role' && signal.effect !== 'transport';
}
