import type { Wrapper } from '../model/decision.ts';
import type { ScanReport, Source } from '../model/scan.ts';
import type { Work } from '../model/vocabulary.ts';

export interface ScanOptions {
  wrappers: readonly Wrapper[];
  /** Where git sources are kept between scans. */
  cacheFolder: string;
}

/** Throws a `UserError` where the source as a whole cannot be read. Each kind loads only its own scanner. */
export async function scanSource(source: Source, options: ScanOptions, work: Work): Promise<ScanReport> {
  switch (source.kind) {
    case 'folder':
    case 'git': {
      const folder =
        source.kind === 'git'
          ? await (await import('./git/clone.ts')).cachedClone(source.locator, options.cacheFolder, work)
          : source.locator;
      return (await import('./repository/scan-repository.ts')).scanRepository(source, folder, options.wrappers, work);
    }
    case 'home':
    case 'this-machine':
    case 'ssh':
      return (await import('./machine/scan-machine.ts')).scanMachine(source, work);
    case 'image':
      return (await import('./deployed/scan-image.ts')).scanImage(source, work);
    case 'sbom':
      return (await import('./deployed/scan-sbom.ts')).scanSbom(source, work);
  }
}
