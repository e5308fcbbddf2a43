import { findSdk } from '../../knowledge/sdks.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import type { Problem, ScanReport, SdkVersion, Source, Unit } from '../../model/scan.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';

export const jarName = /\.(?:jar|war|ear)$/i;

/** A built or installed program, and the SDKs inside it. */
export interface Application {
  published: Unit['published'];
  sdks: SdkVersion[];
}

export interface Located extends Application {
  /** Its folder, or its file where that is all of it. */
  id: string;
  name: string;
  /** Where each SDK was seen, where that is not `id`. */
  files?: Map<SdkVersion, string>;
}

/** Empty for a package that is no SDK, so that it can be used with `flatMap`. */
export function asSdk(
  ecosystem: Ecosystem,
  name: string,
  version: string | null | undefined,
  direct = true,
): SdkVersion[] {
  const exact = /^v?\d[\w.+!-]{0,100}$/.test(version ?? '') ? version : null;
  return findSdk(ecosystem, name) ? [{ ecosystem, package: name, version: exact ?? null, range: null, direct }] : [];
}

/** Where nothing records who needs what, an SDK that a wrapper beside it talks through is taken to be the wrapper's. */
export function markWrapped(found: SdkVersion[]): SdkVersion[] {
  const sdkOf = (sdk: SdkVersion): ReturnType<typeof findSdk> => findSdk(sdk.ecosystem, sdk.package);
  const delegates = (wrapper: SdkVersion, sdk: SdkVersion): boolean =>
    sdkOf(wrapper) !== sdkOf(sdk) &&
    (sdkOf(wrapper)?.ranges ?? []).some(({ delegatesTo }) =>
      delegatesTo.some(({ name }) => findSdk(wrapper.ecosystem, name) === sdkOf(sdk)),
    );
  const distinct = uniqueBy(found, (sdk) => `${sdk.package} ${sdk.version}`);
  return distinct.map((sdk) => ({ ...sdk, direct: !distinct.some((other) => delegates(other, sdk)) }));
}

/** One unit for each application that holds an SDK. Without source, a role is known only where the SDKs have just one. */
export function unitsOf(applications: Located[]): Pick<ScanReport, 'units' | 'sdks'> {
  const found = applications
    .filter(({ sdks }) => sdks.length > 0)
    .sort((left, right) => compareText(left.id, right.id));
  return {
    units: found.map(({ id, name, published, sdks }) => {
      const roles = sdks.filter((sdk) => sdk.direct).map((sdk) => findSdk(sdk.ecosystem, sdk.package)?.roles ?? []);
      const settled = roles.every((choices) => choices.length === 1) ? [...new Set(roles.flat())].sort() : [];
      return {
        id,
        name,
        published,
        roles: settled,
        owners: [],
        remote: null,
        commit: null,
        urls: [],
        hasSource: false,
      };
    }),
    sdks: found.flatMap(({ id, sdks, files }) =>
      uniqueBy(sdks, (sdk) => `${sdk.package} ${sdk.version}`)
        .sort((left, right) => compareText(`${left.package} ${left.version}`, `${right.package} ${right.version}`))
        .map((sdk) => ({ ...sdk, unit: id, file: files?.get(sdk) ?? id, dev: false })),
    ),
  };
}

export function reportOf(
  source: Source,
  applications: Located[],
  problems: Problem[],
  covered: Record<string, number>,
): ScanReport {
  return {
    source,
    ...unitsOf(applications),
    usages: [],
    signals: [],
    servers: [],
    hosts: [],
    problems,
    warnings: [],
    covered,
  };
}
