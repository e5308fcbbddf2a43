import { findSdk } from '../../../knowledge/sdks.ts';
import type { Dependency } from '../reader.ts';
import { plainVersionOrRange } from '../script-text.ts';

/** `package` is `group:artifact`, and `version` is as written: a version, a range or nothing. */
export interface Coordinate {
  package: string;
  version: string | undefined;
  file: string;
  dev?: boolean;
  isBom?: boolean;
}

/** An artifact with no version takes the one that is managed for it, or else that of its own BOM. */
export function withBomVersions(used: readonly Coordinate[], managed: readonly Coordinate[]): Dependency[] {
  return used.map((one) => {
    const bom = findSdk('maven', one.package)?.bom;
    const giver = one.version
      ? one
      : (managed.find((other) => other.version && other.package === one.package) ??
        managed.find((other) => other.isBom && other.package === bom) ??
        one);
    return { package: one.package, dev: one.dev, file: giver.file, ...plainVersionOrRange(giver.version) };
  });
}
