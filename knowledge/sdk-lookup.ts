import { unique } from '../model/lists.ts';
import type { SdkVersion } from '../model/scan.ts';
import { findSdk, type Sdk, type SdkRange } from './sdks.ts';
import { compareVersions, rangeTest } from './versions.ts';

export interface SdkLookup {
  /** Undefined for an in-house wrapper. */
  sdk: Sdk | undefined;
  /** `unresolved` has no version, though its declared range may settle the matter. `unknown` is in no known range. */
  known: 'known' | 'newer' | 'unresolved' | 'unknown';
  /** The range that the version is in, or every one that the declared range reaches. Oldest first. */
  ranges: SdkRange[];
  /** Whichever version is installed, it stands to 2026-07-28 as `ranges` do, and they all agree. */
  settled: boolean;
  /** For a version in no range, the nearest earlier range of the same major version: a hint, never a fact. */
  lastKnown: SdkRange | null;
}

type Query = Pick<SdkVersion, 'ecosystem' | 'package' | 'version' | 'range'>;

const nothing: Omit<SdkLookup, 'sdk' | 'known'> = { ranges: [], settled: false, lastKnown: null };
const answers = new Map<string, SdkLookup>();

/** Thousands of components share a few versions, so answers are kept. Never mutate one. */
export function lookUp({ ecosystem, package: name, version, range }: Query): SdkLookup {
  const sdk = findSdk(ecosystem, name);
  if (!sdk) return { ...nothing, sdk, known: 'unknown' };
  const key = `${sdk.id} ${version ?? `range ${range}`}`;
  const answer = answers.get(key) ?? (version === null ? lookUpDeclared(sdk, range) : lookUpVersion(sdk, version));
  answers.set(key, answer);
  return answer;
}

export function rangeOf(sdk: Sdk, version: string): SdkRange | undefined {
  const order = (bound: string): number => compareVersions(sdk.ecosystem, version, bound);
  return sdk.ranges.find(
    ({ from, before, through }) => order(from) >= 0 && (before ? order(before) < 0 : order(through ?? from) <= 0),
  );
}

function isNewer(sdk: Sdk, version: string): boolean {
  return compareVersions(sdk.ecosystem, version, sdk.checkedThrough) > 0;
}

function lookUpVersion(sdk: Sdk, version: string): SdkLookup {
  const range = rangeOf(sdk, version);
  if (range) return { sdk, known: 'known', ranges: [range], settled: true, lastKnown: null };
  const major = (text: string): string | undefined => /\d+/.exec(text)?.[0];
  const lastKnown = sdk.ranges.findLast(
    ({ from, through }) =>
      major(through ?? from) === major(version) && compareVersions(sdk.ecosystem, from, version) < 0,
  );
  return { ...nothing, sdk, known: isNewer(sdk, version) ? 'newer' : 'unknown', lastKnown: lastKnown ?? null };
}

/** Tries the declared range on every version at which the answer could change. */
function lookUpDeclared(sdk: Sdk, declared: string | null): SdkLookup {
  const admits = declared === null ? null : rangeTest(sdk.ecosystem, declared);
  if (declared === null || !admits) return { ...nothing, sdk, known: 'unresolved' };
  const named = [...declared.matchAll(/(\d+)(?:\.(\d+))?(?:\.(\d+))?((?:-|a|b|rc)[\w.]+)?/g)].flatMap(
    ([, major, minor = 0, patch = 0, preRelease = '']) => [
      `${major}.${minor}.${patch}${preRelease}`,
      `${major}.${minor}.${Number(patch) + 1}`,
    ],
  );
  const bounds = sdk.ranges.flatMap(({ from, through }) => [from, through ?? from]);
  const reached = new Set([...bounds, ...named].filter(admits).map((version) => rangeOf(sdk, version)));
  const ranges = sdk.ranges.filter((range) => reached.has(range));
  if (ranges.length === 0) {
    const onlyNewer = named.filter(admits).some((version) => isNewer(sdk, version));
    return { ...nothing, sdk, known: onlyNewer ? 'newer' : 'unresolved' };
  }
  const reachesUnchecked =
    (isNewer(sdk, sdk.newestSeen) && admits(sdk.newestSeen)) || (!sdk.succeededBy && admits('99999.0.0'));
  const settled = !reachesUnchecked && unique(ranges.map(stance)).length === 1;
  return { sdk, known: 'unresolved', ranges, settled, lastKnown: null };
}

/** A role that a range lacks cannot speak 2026-07-28 either. */
function stance({ client, server }: SdkRange): string {
  return [client, server].map((side) => `${side?.modern.stdio ?? 'no'} ${side?.modern.http ?? 'no'}`).join();
}
