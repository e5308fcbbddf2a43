import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { addRecording, type ImportOrigin, sumEndpoint } from '../../db/traffic.ts';
import { addHopBlocks } from '../../db/traffic-hops.ts';
import {
  addFingerprints,
  addSessions,
  countedLines,
  lastImport,
  replaceOtherReadings,
  sessionFinder,
} from '../../db/traffic-imports.ts';
import { codeOf, fileCause, UserError } from '../../model/errors.ts';
import type { Change } from '../../model/journal.ts';
import type { HopBlock, Recording } from '../../model/recording.ts';
import { encloses } from '../../model/traffic-sums.ts';
import type { Work } from '../../model/vocabulary.ts';
import { checkedFields } from '../../scanners/traffic/log-fields.ts';
import { openLog } from '../../scanners/traffic/log-file.ts';
import { type Address, LogReading, type Target } from '../../scanners/traffic/log-reading.ts';
import { readLog } from '../../scanners/traffic/read-log.ts';
import { allSpans } from '../../scanners/traffic/span-log.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import { type LogImport, summarise, whyUnusable } from './import-summary.ts';
import { recordingsOf, refileStrays } from './log-recordings.ts';
import { knownAddresses, placeTargets } from './place-targets.ts';

export interface LogOptions {
  server?: string;
  /** Our name for a field, and the log's. */
  fields?: Record<string, string>;
  /** Advice then names the form's fields, and not options. */
  inApp?: boolean;
}

/** Reads a HAR, OTLP JSON or an access log. The register is locked only at the end, for one write. */
export async function importLog(
  ctx: Context,
  path: string,
  options: LogOptions,
  work: Work,
): Promise<LogImport & { changes: Change[] }> {
  const { db } = ctx.store;
  const estate = ctx.result();
  const named = options.server ? findComponent(estate, options.server, 'server') : undefined;
  const fields = checkedFields(options.fields ?? {});
  const refuse = (error: unknown): never => {
    work.signal.throwIfAborted();
    const cause = codeOf(error)?.startsWith('Z_') ? 'its gzip data is damaged' : fileCause(error);
    throw new UserError(`Cannot import ${path}: ${cause.replace(/\.$/, '')}.`);
  };
  const file = await openLog(path, work).catch(refuse);
  const originOf = ({ host, path, service }: Address): ImportOrigin => ({
    file: file.digest,
    target: hash('sha256', JSON.stringify([host, path, service]), 'base64').slice(0, 16),
    server: named?.id ?? '',
    fields: JSON.stringify(fields),
  });
  const importedBefore = lastImport(db);
  const reading = new LogReading({
    now: Date.parse(ctx.now()),
    fields,
    paths: new Set(knownAddresses(estate).map((known) => known.path)),
    countedLines: (address) => countedLines(db, originOf(address)),
    findSession: sessionFinder(db),
  });
  const { format, spanBlocks } = await readLog(file, reading).catch(refuse);
  const spans = reading.targets.find(({ address }) => address.path === allSpans.path && !address.host);
  const targets = reading.targets.filter((target) => target !== spans);
  const placed = placeTargets(estate, targets, named);
  // Spans of a host or a downstream service hold no call, but belong in the traces of those that do.
  const isContext = targets.length === 0 && spans !== undefined && ctx.records().traffic.totals.length > 0;
  if (placed.size === 0 && !isContext) refuse(new Error(whyUnusable(reading, targets, format, options.inApp)));

  const source = basename(path);
  const recordings = recordingsOf(estate, source, reading, targets, placed);
  let wasOvertaken = false;
  const changes = ctx.write(() => {
    wasOvertaken = lastImport(db) !== importedBefore;
    if (wasOvertaken) return;
    const at = ctx.now();
    const changed = new Set<string>();
    const save = (target: Target, recording: Recording, blocks: HopBlock[]): void => {
      const origin = originOf(target.address);
      for (const endpoint of replaceOtherReadings(db, origin)) changed.add(endpoint);
      const fingerprints = target.counted.added();
      if (recording.callers.length + fingerprints.values.length === 0 && isCovered(ctx, recording)) return;
      const id = addRecording(db, recording, at, origin);
      addFingerprints(db, id, fingerprints);
      addHopBlocks(db, id, blocks);
      changed.add(recording.endpoint);
    };
    for (const { target, recording } of recordings) save(target, recording, target.tally.takeHops());
    if (spans)
      save(spans, { endpoint: '', url: null, source, periods: [], callers: [], kinds: [], checks: [] }, spanBlocks);
    const byTarget = new Map([...placed].map(([{ address }, filing]) => [originOf(address).target, filing]));
    for (const endpoint of refileStrays(db, estate, byTarget)) changed.add(endpoint);
    if (changed.size > 0) addSessions(db, reading.callers.sessions());
    changed.delete('');
    for (const endpoint of changed) sumEndpoint(db, endpoint, at);
  });
  // Another import ended meanwhile, and may have counted some of these lines.
  if (wasOvertaken) return importLog(ctx, path, options, work);
  const added = recordings.map(({ recording }) => recording);
  return {
    ...summarise({ source, format, reading, targets, placed, recordings: added, inApp: options.inApp }),
    changes,
  };
}

function isCovered(ctx: Context, { endpoint, periods }: Recording): boolean {
  const known = ctx.records().traffic.periods.filter((period) => period.endpoint === endpoint);
  return periods.every((period) => {
    const isAlike = (each: typeof period): boolean => Boolean(each.doubt) === Boolean(period.doubt);
    const liftsDoubt = !period.doubt && known.some((each) => each.doubt && encloses(period, each));
    return !liftsDoubt && known.some((each) => isAlike(each) && encloses(each, period));
  });
}
