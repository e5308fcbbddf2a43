import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import type { Change } from '../../model/journal.ts';
import { sourceKey } from '../../model/keys.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import { ScanReport } from '../../model/scan.ts';
import { earliest } from '../../model/time.ts';
import { counted } from '../../model/wording.ts';
import type { Context } from '../context.ts';
import { writeWholeFile } from '../write-file.ts';
import { readUserFile } from './read-user-file.ts';
import { additionsOf, recordScans } from './scanning.ts';

const snapshotFormat = 'mcp-estate-snapshot';

/** Scans made where the register is out of reach. Like all scans, they hold no secrets. */
const Snapshot = z.object({
  format: z.literal(snapshotFormat),
  version: z.literal(1, 'it was written by a newer version of mcp-estate'),
  takenAt: z.iso.datetime({ precision: 3 }),
  reports: z.array(ScanReport),
});
export type Snapshot = z.infer<typeof Snapshot>;

const mostMegabytes = 256;

export function writeSnapshot(file: string, reports: ScanReport[]): Promise<void> {
  const snapshot: Snapshot = { format: snapshotFormat, version: 1, takenAt: new Date().toISOString(), reports };
  return writeWholeFile(file, `${JSON.stringify(snapshot)}\n`);
}

/** Merges any number in one write. A source that the register has a later scan of is left as it is. */
export function importSnapshots(
  ctx: Context,
  snapshots: readonly Snapshot[],
): { summary: string[]; changes: Change[] } {
  return ctx.together(() => {
    const now = ctx.now();
    const lastSeen = new Map(ctx.result().sources.map(({ key, scan }) => [key, scan?.lastAt ?? '']));
    const scans = snapshots
      .toSorted((left, right) => compareText(right.takenAt, left.takenAt))
      // A clock that runs ahead must not keep its evidence fresh for longer.
      .flatMap(({ takenAt, reports }) =>
        reports.map((report) => ({
          source: report.source,
          report,
          gap: null,
          takenAt: earliest([takenAt, now]) ?? now,
        })),
      );
    const newer = uniqueBy(scans, ({ source }) => sourceKey(source)).filter(
      ({ source, takenAt }) => takenAt > (lastSeen.get(sourceKey(source)) ?? ''),
    );
    const changes = recordScans(ctx, newer, () =>
      additionsOf(
        ctx,
        newer.map(({ source }) => source),
        true,
      ),
    );
    const older = scans.length - newer.length;
    const summary = `${counted(newer.length, 'scan')} merged from ${counted(snapshots.length, 'snapshot')}${older > 0 ? `; ${older} no newer than what the register has` : ''}.`;
    return { summary: [summary], changes };
  });
}

export function readSnapshot(file: string): Snapshot {
  const text = readUserFile(file, mostMegabytes);
  let plain: unknown;
  try {
    plain = JSON.parse(text);
  } catch {
    throw new UserError(`${file} is not a whole snapshot: it is cut short or damaged, so take it again.`);
  }
  const { data, error } = Snapshot.safeParse(plain);
  if (data) return data;
  const [issue] = error.issues;
  throw new UserError(`${file} is not a valid snapshot, at ${issue?.path.join('.')}: ${issue?.message}.`);
}
