import pLimit from 'p-limit';
import type { Wrapper } from '../../model/decision.ts';
import { messageOf } from '../../model/errors.ts';
import type { ScanReport, Source } from '../../model/scan.ts';
import type { Work } from '../../model/vocabulary.ts';
import { redactText } from '../../scanners/secrets/redact.ts';

export interface ScanOrder {
  sources: Source[];
  wrappers: Wrapper[];
  cacheFolder: string;
}

export type ScanOutcome =
  { source: Source; report: ScanReport; gap: null } | { source: Source; report: null; gap: string };

/** Enough to overlap the waits of clones and SSH hosts. */
const sourcesAtOnce = 4;

/** One source that fails stops no other. After a cancel, it gives those that had finished. */
export async function scanEach({ sources, ...options }: ScanOrder, { signal, progress }: Work): Promise<ScanOutcome[]> {
  const { scanSource } = await import('../../scanners/scan-source.ts');
  let done = 0;
  const outcomes = await pLimit(sourcesAtOnce).map(sources, async (source): Promise<ScanOutcome[]> => {
    if (signal.aborted) return [];
    const show = (message: string): void => progress({ message, done, total: sources.length });
    show(`Scanning ${source.locator}`);
    try {
      const report = await scanSource(source, options, { signal, progress: ({ message }) => show(message) });
      return signal.aborted ? [] : [{ source, report, gap: null }];
    } catch (error) {
      return signal.aborted ? [] : [{ source, report: null, gap: redactText(messageOf(error)) }];
    } finally {
      done += 1;
    }
  });
  return outcomes.flat();
}
