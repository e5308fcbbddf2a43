import type { Dependency } from '../reader.ts';

const devWords = /(?:^|[^a-z])(?:dev|develop|development|tests?|testing|lint|docs?|ci|typing)(?:$|[^a-z])/i;

/** Whether the name of an extra or a requirements file says that it is for development. */
export function isDevName(name: string): boolean {
  return devWords.test(name);
}

export function pinnedVersion(range: string): string | undefined {
  return /(?:^|,)\s*===?\s*v?(\d[\w.!+-]*)\s*(?:,|$)/.exec(range)?.[1];
}

/** A PEP 508 requirement. A bare name allows any version, which has no declared text. */
export function parseRequirement(text: string, file: string, dev = false): Dependency[] {
  const [, name, rest = ''] =
    /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*((?:[<>=!~@(][^;]*)?)(?:;|$)/i.exec(text.trim()) ?? [];
  if (!name) return [];
  const range = rest.replace(/^[@(]|\)\s*$/g, '').trim();
  return [{ package: name, file, dev, range: range || undefined, version: pinnedVersion(range) }];
}

export function parseRequirements(texts: readonly string[], file: string, dev = false): Dependency[] {
  return texts.flatMap((text) => parseRequirement(text, file, dev));
}
