/** Predicts what a project speaks, from its SDKs and from what its code does with them. */
import { lookUp } from '../../knowledge/sdk-lookup.ts';
import { canonicalName, findSdk, sdkById } from '../../knowledge/sdks.ts';
import { endOfSignal } from '../../knowledge/source/outcomes.ts';
import { legacyRouter } from '../../knowledge/source/site.ts';
import { compareVersions, rangeTest } from '../../knowledge/versions.ts';
import type { Wrapper } from '../../model/decision.ts';
import { unique, uniqueBy } from '../../model/lists.ts';
import { type Profile, type Speaks, unknownSpeaks } from '../../model/profile.ts';
import type { SdkVersion, Signal } from '../../model/scan.ts';
import type { Role, Transport } from '../../model/vocabulary.ts';
import { agreed, type Channel, isOn, legacyOnly, placeOf } from './code-speaks.ts';
import { sdkSpeaks } from './sdk-speaks.ts';

export interface CodeInput {
  role: Role;
  sdks: SdkVersion[];
  /** Null where the source was not read, so that an opt-in is unknown and not absent. */
  signals: Signal[] | null;
  wrappers: Wrapper[];
}

export function codeProfile({ role, sdks, signals: given, wrappers }: CodeInput): Profile {
  const all = sdks.flatMap((sdk) => unwrapped(sdk, sdks, wrappers, 5));
  const signals = given && telling(given.filter((signal) => signal.role === role && stillHolds(signal, all)));
  const transports = transportsOf(signals ?? []);
  const speaks = (channel: Channel): Speaks => {
    const sse = channel === 'http' && signals?.find(({ transport }) => transport === 'http+sse');
    const found = channelSpeaks(role, channel, all, signals);
    if (!sse) return found;
    if (!transports.some((transport) => transport !== 'http+sse' && transport !== 'stdio') && transports.length > 0) {
      const reason = `Over HTTP it uses only the old HTTP+SSE transport (${placeOf(sse)}), which is legacy.`;
      return found.modern === 'no' ? { ...found, reason } : legacyOnly(reason);
    }
    // Legacy peers may still get in by the old transport.
    return role === 'server' && found.legacy === 'no' ? { ...found, legacy: 'unknown', revisions: null } : found;
  };
  return { http: speaks('http'), stdio: speaks('stdio'), transports };
}

/** What only older versions do is assumed only where no newer one can be installed. */
function stillHolds(signal: Signal, sdks: SdkVersion[]): boolean {
  const end = endOfSignal(signal);
  if (!end) return true;
  return versionsOf(signal.sdk ?? '', sdks).every(({ ecosystem, version, range }) => {
    const lowest = version ?? /\d[\w.-]*/.exec(range ?? '')?.[0] ?? end;
    return (
      compareVersions(ecosystem, lowest, end) < 0 && (version || rangeTest(ecosystem, range ?? '')?.(end) === false)
    );
  });
}

/** Tests never count, and examples only where they are all there is. */
function telling(signals: Signal[]): Signal[] {
  const inCode = signals.filter(({ context }) => context === 'code');
  return inCode.length > 0 ? inCode : signals.filter(({ context }) => context === 'example');
}

/** With one transport that cannot be told, a list of the others would wrongly rule it out. */
function transportsOf(signals: Signal[]): Transport[] {
  if (signals.some(({ effect, transport }) => effect === 'transport' && transport === null)) return [];
  return unique(signals.flatMap(({ transport }) => transport ?? [])).sort();
}

/** An in-house wrapper stands for the SDK inside it. */
function unwrapped(sdk: SdkVersion, all: SdkVersion[], wrappers: Wrapper[], depth: number): SdkVersion[] {
  const isNamed = (name: string, other: string): boolean =>
    canonicalName(sdk.ecosystem, name) === canonicalName(sdk.ecosystem, other);
  const wrapper = wrappers.find((one) => one.ecosystem === sdk.ecosystem && isNamed(one.package, sdk.package));
  if (!wrapper || depth === 0) return [sdk];
  const locked = all.filter((one) => one.ecosystem === sdk.ecosystem && isNamed(one.package, wrapper.wraps));
  const stated = { ...sdk, package: wrapper.wraps, version: wrapper.version ?? null, range: null };
  return (locked.length > 0 ? locked : [stated]).flatMap((inner) =>
    unwrapped({ ...inner, direct: sdk.direct }, all, wrappers, depth - 1),
  );
}

function channelSpeaks(role: Role, channel: Channel, sdks: SdkVersion[], signals: Signal[] | null): Speaks {
  const handWritten = (signals ?? []).filter(({ sdk, effect }) => sdk === null && effect !== 'transport');
  const ids = importedSdks(channel, signals ?? []);
  const used =
    ids.length > 0 ? ids.flatMap((id) => versionsOf(id, sdks)) : outranking(sdks.filter((sdk) => hasRole(sdk, role)));
  const bySdk = uniqueBy(used, (sdk) => `${idOf(sdk)} ${sdk.version} ${sdk.range}`).flatMap(
    (sdk) =>
      sdkSpeaks({
        role,
        channel,
        sdk,
        all: sdks,
        signals: signals?.filter((signal) => signal.sdk === idOf(sdk)) ?? null,
      }) ?? [],
  );
  // Beside an SDK's server, a test for `initialize` is routing. A second client is a second party.
  const byHand = role === 'server' && ids.length > 0 ? [] : handWritten.map(handWrittenSpeaks);
  const all = [
    ...(ids.length === 0 && byHand.length > 0 ? bySdk.filter(({ modern }) => modern !== 'unknown') : bySdk),
    ...byHand,
  ];
  if (all.length > 0) return agreed(all);
  return unknownSpeaks(
    used.length > 0
      ? `Its SDK has no ${channel === 'http' ? 'HTTP' : 'stdio'} ${role}.`
      : `No known SDK makes it a ${role}: ${role === 'server' ? 'probe it' : 'run test-client on it'}, or enter its SDK.`,
  );
}

/** The SDKs that the code really calls: for this channel if any does, since a project may keep one for each. */
function importedSdks(channel: Channel, signals: Signal[]): string[] {
  // A router hands legacy requests on to whichever older SDK stands beside it.
  const router = signals.find((signal) => signal.match === legacyRouter && isOn(channel, signal));
  if (router?.sdk) return [router.sdk];
  const ids = unique(signals.flatMap(({ sdk }) => sdk ?? []));
  const serving = ids.filter((id) => {
    const own = signals.filter(({ sdk }) => sdk === id);
    const carried = own.filter(({ effect, transport }) => transport !== null || effect === 'transport');
    if (carried.length > 0) return carried.some((signal) => isOn(channel, signal));
    // A server object with no transport of its own is served by another package's handler.
    return (
      own[0]?.role === 'client' ||
      !signals.some(({ effect, transport }) => effect !== 'transport' && transport !== null)
    );
  });
  return serving.length > 0 ? serving : ids;
}

function idOf({ ecosystem, package: name }: SdkVersion): string | undefined {
  return findSdk(ecosystem, name)?.id;
}

/** An SDK that is imported but not listed came in with something else, at a version that is not known. */
function versionsOf(id: string, sdks: SdkVersion[]): SdkVersion[] {
  const listed = outranking(sdks.filter((sdk) => idOf(sdk) === id));
  const sdk = sdkById(id);
  if (listed.length > 0 || !sdk) return listed;
  return [{ ecosystem: sdk.ecosystem, package: sdk.names[0] ?? id, version: null, range: null, direct: false }];
}

function outranking(sdks: SdkVersion[]): SdkVersion[] {
  return sdks.some(({ direct }) => direct) ? sdks.filter(({ direct }) => direct) : sdks;
}

function hasRole(version: SdkVersion, role: Role): boolean {
  const { sdk, ranges } = lookUp(version);
  return ranges.length > 0 ? ranges.some((range) => range[role]) : (sdk?.roles.includes(role) ?? false);
}

function handWrittenSpeaks(signal: Signal): Speaks {
  return signal.effect === 'legacy-only'
    ? legacyOnly(`Its own protocol code knows only the initialize handshake (${placeOf(signal)}).`)
    : unknownSpeaks(
        `Its own protocol code names server/discover (${placeOf(signal)}): only a test can tell what it speaks.`,
      );
}
