import type { Unit } from '../../model/scan.ts';
import { type Ecosystem, ecosystems } from '../../model/vocabulary.ts';
import { decoded } from '../secrets/redact-url.ts';

/** A bill of materials, whatever its format. */
export interface Bill {
  name: string | undefined;
  /** What the bill is about. */
  subject: Part | undefined;
  parts: Part[];
  /** Which part holds or depends on which, by `ref`. */
  needs: [from: string, to: string][];
}

export interface Part {
  ref: string;
  name: string;
  version: string | undefined;
  purl: string | undefined;
  isApplication: boolean;
}

/** Reads a package URL such as `pkg:npm/%40scope/name@1.2.3?qualifier#path`. */
export function packageOf({ purl, version }: Part): Unit['published'] {
  const [, type = '', path = '', inPurl] = /^pkg:\/*(\w+)\/(@?[^@?#]+)(?:@([^?#]*))?/.exec(purl?.trim() ?? '') ?? [];
  const ecosystem = type.toLowerCase() as Ecosystem;
  if (!ecosystems.includes(ecosystem)) return null;
  const name = ecosystem === 'maven' ? decoded(path).replace('/', ':') : decoded(path);
  const exact = inPurl ? decoded(inPurl) : (version ?? null);
  return {
    ecosystem,
    package: name,
    version: ecosystem === 'golang' ? exact : (exact?.replace(/^v(?=\d)/, '') ?? null),
  };
}
