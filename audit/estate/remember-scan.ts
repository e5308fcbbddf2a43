import { hostAlias } from '../../model/aliases.ts';
import { append, compareText, groupBy, unique } from '../../model/lists.ts';
import type { Seen, StoredScan } from '../../model/observation.ts';
import { foldersAbove } from '../../model/paths.ts';
import type { ScanReport, SdkUse, Unit } from '../../model/scan.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { rememberSetups } from './setups.ts';

/** Only a successful look at a place can mark something there as gone, so what unreadable files held is kept. */
export function rememberScan(report: ScanReport, previous: Seen<'scan'> | null, now: Instant): StoredScan {
  if (!previous) return { ...report, keptFrom: {}, changedAt: {}, setups: rememberSetups(report.servers, null, now) };
  const merged = withUnreadableKept(report, previous);
  const before = eraFacts(previous.body);
  const changedAt: Record<string, Instant> = {};
  for (const [subject, facts] of eraFacts(merged)) {
    const at =
      before.get(subject)?.join() === facts.join() ? previous.body.changedAt[subject] : before.has(subject) && now;
    if (at) changedAt[subject] = at;
  }
  return { ...merged, changedAt, setups: rememberSetups(merged.servers, previous, now) };
}

function withUnreadableKept(report: ScanReport, previous: Seen<'scan'>): Omit<StoredScan, 'changedAt'> {
  const old = previous.body;
  const unreadable = new Set(report.problems.map(({ file }) => file));
  const isUnreadable = ({ file }: { file: string }): boolean =>
    unreadable.has('.') || unreadable.has(file) || foldersAbove(file).some((folder) => unreadable.has(folder));
  const damaged = new Set([...unreadable].map(folderOf));
  const hidden = foldersHidden(unreadable, old);
  const present = new Set(report.units.map(({ id }) => id));
  const isLost = (row: { unit: string; file: string }): boolean =>
    isUnreadable(row) || (hidden.has(row.unit) && !present.has(row.unit));

  const found = groupBy(report.sdks, sdkKey);
  const listingSdks = new Set(report.sdks.map(({ file }) => file));
  const isLessExact = (now: SdkUse, then: SdkUse): boolean => now.version === null && now.range === then.range;
  const sdks = old.sdks.filter((sdk) => {
    const again = found.get(sdkKey(sdk));
    return again
      ? isUnreadable(sdk) && again.every((each) => isLessExact(each, sdk))
      : isLost(sdk) || (hidden.has(sdk.unit) && !listingSdks.has(sdk.file));
  });
  const kept = {
    usages: old.usages.filter(isLost),
    signals: old.signals.filter(isLost),
    servers: old.servers.filter(isUnreadable),
    hosts: old.hosts.filter(isUnreadable),
  };
  const keptSdks = new Set(sdks.map(sdkKey));
  const keptUnits = new Set([...sdks, ...kept.usages, ...kept.signals].map(({ unit }) => unit));
  const oldUnits = new Map(old.units.map((unit) => [unit.id, unit]));
  const files = [sdks, ...Object.values(kept)].flatMap((rows) => rows.map(({ file }) => file)).sort(compareText);
  return {
    ...report,
    units: [
      ...report.units.map((unit) =>
        damaged.has(unit.id) || keptUnits.has(unit.id) ? asKnownBefore(unit, oldUnits.get(unit.id)) : unit,
      ),
      ...old.units.filter(({ id }) => keptUnits.has(id) && !present.has(id)),
    ],
    sdks: [...report.sdks.filter((sdk) => !keptSdks.has(sdkKey(sdk))), ...sdks],
    usages: joined(report.usages, kept.usages),
    signals: joined(report.signals, kept.signals),
    servers: joined(report.servers, kept.servers),
    hosts: joined(report.hosts, kept.hosts),
    keptFrom: Object.fromEntries(files.map((file) => [file, old.keptFrom[file] ?? previous.lastAt])),
  };
}

/**
 * A broken manifest can hide a whole project, whose other files are then never looked at. A file that was already
 * unreadable when the project was last seen whole hides nothing.
 */
function foldersHidden(unreadable: Set<string>, old: StoredScan): Set<string> {
  const brokenBefore = new Set(old.problems.map(({ file }) => file));
  const keptBefore = new Set(
    [...old.sdks, ...old.usages, ...old.signals].filter(({ file }) => file in old.keptFrom).map(({ unit }) => unit),
  );
  return new Set(
    [...unreadable].filter((file) => !brokenBefore.has(file) || keptBefore.has(folderOf(file))).map(folderOf),
  );
}

function folderOf(file: string): string {
  return foldersAbove(file)[0] ?? '.';
}

/** With its manifest or source broken, a project would lose its name or a role, and so its identity. */
function asKnownBefore(unit: Unit, before: Unit | undefined): Unit {
  if (!before) return unit;
  const named = unit.published ? unit : before;
  return { ...unit, name: named.name, published: named.published, roles: unique([...before.roles, ...unit.roles]) };
}

/** A file that was read in part speaks for itself. */
function joined<Row extends { file: string }>(found: Row[], kept: Row[]): Row[] {
  const read = new Set(found.map(({ file }) => file));
  return [...found, ...kept.filter(({ file }) => !read.has(file))];
}

function sdkKey({ unit, ecosystem, package: name }: SdkUse): string {
  return `${unit} ${ecosystem} ${name}`;
}

/** For each unit and host application, all that decides what it speaks. Line numbers and commits do not. */
function eraFacts({ sdks, signals, hosts, servers }: ScanReport): Map<string, string[]> {
  const facts = new Map<string, string[]>();
  for (const sdk of sdks) append(facts, sdk.unit, `${sdk.package} ${sdk.version ?? sdk.range}`);
  for (const { unit, role, effect, transport, context } of signals) {
    if (context === 'code') append(facts, unit, `${role} ${effect} ${transport}`);
  }
  for (const { host, version } of hosts) append(facts, hostAlias(host), `${version}`);
  for (const { host, optIn, transport } of servers) append(facts, hostAlias(host), `${optIn} ${transport}`);
  return new Map([...facts].map(([subject, each]) => [subject, [...new Set(each)].sort()]));
}
