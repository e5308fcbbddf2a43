import { configAlias, variantAlias } from '../../model/aliases.ts';
import { nameKey } from '../../model/keys.ts';
import { compareText, groupBy, uniqueBy } from '../../model/lists.ts';
import type { Seen, Setup } from '../../model/observation.ts';
import type { ConfigEntry } from '../../model/scan.ts';
import type { Instant } from '../../model/vocabulary.ts';

/**
 * One machine that runs a program twice, under two names and with different settings, has two servers. The name that
 * was seen first keeps the program's alias and the others are variants of it, so decisions never pass between them.
 */

/** The set-ups of this scan, and those that are gone but have one of these beside them. */
export function rememberSetups(entries: readonly ConfigEntry[], previous: Seen<'scan'> | null, now: Instant): Setup[] {
  const before = previous ? setupsOf(previous) : [];
  const since = new Map(before.map((setup) => [variantOf(setup), setup.since]));
  const present = entries.map((entry) =>
    setupOf(entry, since.get(variantAlias(configAlias(entry), entry.name)) ?? now),
  );
  const named = new Set(present.map(variantOf));
  const stayed = new Set(before.filter((setup) => named.has(variantOf(setup))).map(({ alias }) => alias));
  const departed = before.filter((setup) => !named.has(variantOf(setup)) && stayed.has(setup.alias));
  return uniqueBy([...present, ...departed], (setup) => `${variantOf(setup)} ${setup.key}`);
}

/** Gives the alias of the server that each entry of these scans points at. */
export function serverAliases(scans: readonly Seen<'scan'>[]): (entry: ConfigEntry) => string {
  const setups = scans.flatMap((scan) =>
    setupsOf(scan).map((setup) => ({ ...setup, scope: `${setup.machine ?? scan.place} ${setup.alias}` })),
  );
  const variants = new Set<string>();
  let everywhere: Map<string, Setup[]> | undefined;
  const firstSeen = (setup: Setup): string => {
    everywhere ??= groupBy(
      setups.toSorted((left, right) => compareText(left.since, right.since)),
      variantOf,
    );
    return `${everywhere.get(variantOf(setup))?.[0]?.since} ${setup.name}`;
  };
  for (const together of groupBy(setups, ({ scope }) => scope).values()) {
    if (together.length === 1) continue;
    const marks = new Set<string>();
    for (const setup of together.sort((left, right) => compareText(firstSeen(left), firstSeen(right)))) {
      if (marks.size === 0 || marks.has(setup.name) || marks.has(setup.key)) marks.add(setup.name).add(setup.key);
      else variants.add(variantOf(setup));
    }
  }
  return (entry) => {
    const alias = configAlias(entry);
    const variant = variantAlias(alias, entry.name);
    return variants.has(variant) ? variant : alias;
  };
}

function setupsOf({ body, firstAt }: Seen<'scan'>): Setup[] {
  return body.setups ?? body.servers.map((entry) => setupOf(entry, firstAt));
}

function setupOf(entry: ConfigEntry, since: Instant): Setup {
  const { key, machine } = entry.endpoint;
  return { alias: configAlias(entry), name: nameKey(entry.name), key, machine, since };
}

function variantOf({ alias, name }: Setup): string {
  return variantAlias(alias, name);
}
