/** Version order and ranges, each ecosystem by its own rules. All but Python's are put in semver's terms. */
import pep440 from '@renovatebot/pep440';
import semver from 'semver';
import type { Ecosystem } from '../model/vocabulary.ts';

/** Maven's qualifiers, spelt so that they sort as Maven sorts them. */
const qualifiers: Record<string, string> = { a: 'alpha', b: 'beta', m: 'milestone', cr: 'rc' };

function toSemver(ecosystem: Ecosystem, version: string): string | null {
  const [, release, rest = ''] = /^v?(\d+(?:\.\d+)*)([^+]*)/.exec(version) ?? [];
  if (!release) return null;
  const [major, minor = 0, patch = 0] = release.split('.').map(Number);
  const splitsDigits = ecosystem === 'maven' || ecosystem === 'gem' || ecosystem === 'composer';
  const words = (rest.toLowerCase().match(splitsDigits ? /[a-z]+|\d+/g : /\w[\w-]*/g) ?? [])
    .filter((word) => ecosystem !== 'maven' || !/^(final|ga|release)$/.test(word))
    .map((word) => (splitsDigits && Object.hasOwn(qualifiers, word) ? qualifiers[word] : word));
  return semver.valid(`${major}.${minor}.${patch}${words.length > 0 ? '-' : ''}${words.join('.')}`, { loose: true });
}

/** Negative where `left` is older. NaN where either is not a version, so that every comparison with it is false. */
export function compareVersions(ecosystem: Ecosystem, left: string, right: string): number {
  if (ecosystem === 'pypi') return pep440.valid(left) && pep440.valid(right) ? pep440.compare(left, right) : Number.NaN;
  const [first, second] = [toSemver(ecosystem, left), toSemver(ecosystem, right)];
  return first && second ? semver.compare(first, second) : Number.NaN;
}

/** `~> 1.2` in Ruby, `~1.2` in Composer: only the last part given may rise. */
function pessimistic(_: string, version: string): string {
  const [major, minor, patch] = version.split('.');
  return `>=${version} <=${patch ? `${major}.${minor}` : major}`;
}

/** `[1.0,2.0)` and `1.+` in Maven, Gradle and NuGet. */
function fromInterval(range: string): string {
  return range
    .replace(/([\])]),(?=[[(])/g, '$1||')
    .replace(/([[(\]])([^,|]*),([^,|]*)([\])[])/g, (_, open: string, low: string, high: string, close: string) =>
      [low && `>${open === '[' ? '=' : ''}${low}`, high && `<${close === ']' ? '=' : ''}${high}`].join(' '),
    )
    .replace(/[[\]]|-[\w.]*\*$/g, '')
    .replace(/\+$|^latest\..*/, '*');
}

const toSemverRange: Record<Ecosystem, (range: string) => string> = {
  npm: (range) => (range === 'latest' ? '*' : range),
  golang: (range) => range,
  // Poetry's own operators. The rest is PEP 440.
  pypi: (range) => range.replaceAll(',', ' '),
  cargo: (range) => range.replace(/(^|,)\s*(?=\d[^*,]*(,|$))/g, '$1^').replaceAll(',', ' '),
  gem: (range) => range.replace(/~>\s*([\w.]+)/g, pessimistic).replaceAll(',', ' '),
  composer: (range) =>
    range
      .replace(/@\w+/g, '')
      .replace(/~([\w.]+)/g, pessimistic)
      .replace(/\|+/g, '||')
      .replaceAll(',', ' '),
  maven: (range) => fromInterval(range.replaceAll(' ', '')),
  nuget: (range) => fromInterval(range.replaceAll(' ', '')),
  swift: (range) =>
    range
      .replace(/^upToNextMinor\D*([^)]*)\)?/, '~$1')
      .replace(/^(?:from|upToNextMajor)\D*((\d+)[^)]*)\)?/, '>=$1 <=$2')
      .replace(/^exact\D*([^)]*)\)?/, '$1')
      .replace(/(.+)\.\.<(.+)/, '>=$1 <$2')
      .replace('...', ' - '),
};

/** Null where the text is not a range of versions: a git address, a path, a tag. */
export function rangeTest(ecosystem: Ecosystem, range: string): ((version: string) => boolean) | null {
  if (ecosystem === 'pypi' && range && pep440.validRange(range)) return (version) => pep440.satisfies(version, range);
  const translated = toSemverRange[ecosystem](range);
  if (semver.validRange(translated) === null) return null;
  const parsed = new semver.Range(translated, { includePrerelease: ecosystem === 'nuget' && /-.*\*$/.test(range) });
  return (version) => parsed.test(toSemver(ecosystem, version) ?? '');
}
