import { compareVersions, rangeTest } from '../../knowledge/versions.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';
import type { Fetched } from '../hosts/package-spec.ts';

/** From the first place that holds what the launcher asks for, the copies of the newest such version. */
export function bestCopies<Copy extends { version: string | null }>(
  ecosystem: Ecosystem,
  wanted: Fetched,
  places: Copy[][],
): Copy[] {
  const order = (left: string | null, right: string | null): number =>
    compareVersions(ecosystem, left ?? '', right ?? '');
  const inRange = wanted.range ? rangeTest(ecosystem, wanted.range) : null;
  const fits = ({ version }: Copy): boolean =>
    wanted.version ? order(version, wanted.version) === 0 : (inRange?.(version ?? '') ?? true);
  const copies = places.map((place) => place.filter(fits)).find((place) => place.length > 0) ?? [];
  return copies.filter((copy) => !copies.some((other) => order(other.version, copy.version) > 0));
}
