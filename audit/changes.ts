import type { DeprecationItem } from '../model/deprecation.ts';
import type { Component } from '../model/estate.ts';
import type { Gate } from '../model/gate.ts';
import type { Change, TrendPoint } from '../model/journal.ts';
import { unique } from '../model/lists.ts';
import type { Cell } from '../model/matrix.ts';
import type { AuditResult } from '../model/result.ts';
import type { Era, Verdict } from '../model/vocabulary.ts';
import { listed } from '../model/wording.ts';
import { isInUse } from './in-use.ts';
import { worseFirst } from './matrix/pairing.ts';

type Note = [Change['direction'], string];

/** How one kind of thing is told of when it appears, changes or goes. */
interface Teller<Thing> {
  about: Change['about'];
  component(thing: Thing): string | null;
  appeared(thing: Thing): Note[];
  changed(before: Thing, after: Thing): Note[];
  went(thing: Thing): Note[];
}

export function changesBetween(before: AuditResult, after: AuditResult): Change[] {
  return [
    ...compare(before.components.filter(isInUse), after.components.filter(isInUse), components),
    ...compare(before.cells, after.cells, cells),
    ...compare(before.deprecations, after.deprecations, items),
    ...compare([...before.gates, ...before.legacyGates], [...after.gates, ...after.legacyGates], gates),
  ];
}

export function headlineCounts({
  summary: { eras, verdicts, deprecations, gates },
}: AuditResult): TrendPoint['counts'] {
  const groups = Object.entries({ pairings: verdicts, deprecations, gates });
  const named = groups.flatMap(([group, counts]) =>
    Object.entries(counts).map(([key, count]) => [`${group}.${key}`, count]),
  );
  return { ...eras, ...Object.fromEntries(named) };
}

function compare<Thing extends { id: string }>(before: Thing[], after: Thing[], teller: Teller<Thing>): Change[] {
  const earlier = new Map(before.map((thing) => [thing.id, thing]));
  const changes: Change[] = [];
  const tell = (thing: Thing, notes: Note[]): void => {
    for (const [direction, summary] of notes) {
      changes.push({ about: teller.about, key: thing.id, component: teller.component(thing), direction, summary });
    }
  };
  for (const thing of after) {
    const old = earlier.get(thing.id);
    earlier.delete(thing.id);
    tell(thing, old ? teller.changed(old, thing) : teller.appeared(thing));
  }
  for (const thing of earlier.values()) tell(thing, teller.went(thing));
  return changes;
}

function directionOf(gain: number): Change['direction'] {
  return gain > 0 ? 'better' : gain < 0 ? 'worse' : 'neutral';
}

function ownerNotes(subject: string, before: string | null, after: string | null): Note[] {
  if (before === after) return [];
  if (!after) return [['worse', `${subject} no longer has an owner.`]];
  return [[before ? 'neutral' : 'better', `${subject} is now owned by ${after}.`]];
}

const eraStanding: Record<Era, number> = { mixed: 0, unknown: 1, legacy: 1, dual: 2, modern: 2 };

function sdksOf({ sdks }: Component): string {
  return unique(sdks.map((sdk) => `${sdk.package} ${sdk.version ?? sdk.range ?? ''}`.trim()))
    .sort()
    .join(', ');
}

const components: Teller<Component> = {
  about: 'component',
  component: ({ id }) => id,
  appeared: ({ name, kind, era }) => [
    ['neutral', `New ${kind}: ${name} (${era === 'unknown' ? 'era unknown' : era}).`],
  ],
  went: ({ name }) => [['neutral', `${name} is gone, retired or merged into another.`]],
  changed(before, after) {
    const { name, era } = after;
    const notes = ownerNotes(name, before.owner, after.owner);
    if (before.name !== name) notes.push(['neutral', `${before.name} is now named ${name}.`]);
    if (before.era !== era) {
      const gain = era === 'unknown' ? -1 : eraStanding[era] - eraStanding[before.era];
      notes.push([directionOf(gain), `${name} is now ${era}; it was ${before.era}.`]);
    }
    const [was, is] = [sdksOf(before), sdksOf(after)];
    if (was !== is) notes.push(['neutral', `${name} now uses ${is || 'no known SDK'}; it used ${was || 'none'}.`]);
    return notes;
  },
};

const verdictPhrases: Record<Verdict, string> = {
  works: 'works',
  'at-risk': 'is at risk',
  breaks: 'breaks',
  unknown: 'is unknown',
};

const cells: Teller<Cell> = {
  about: 'cell',
  component: ({ serverId }) => serverId,
  appeared: ({ client, server, verdict }) => [
    [verdict === 'breaks' ? 'worse' : 'neutral', `New pairing: ${client} with ${server} ${verdictPhrases[verdict]}.`],
  ],
  went: ({ client, server }) => [['neutral', `${client} no longer uses ${server}.`]],
  changed(before, after) {
    const { client, server, verdict, reason } = after;
    if (before.verdict === verdict) return [];
    // Losing sight of a broken pairing mends nothing.
    const direction =
      before.verdict === 'breaks' && verdict === 'unknown' ? 'neutral' : directionOf(worseFirst(after, before));
    return [[direction, `${client} with ${server} now ${verdictPhrases[verdict]}. ${reason}`]];
  },
};

const items: Teller<DeprecationItem> = {
  about: 'deprecation',
  component: ({ componentId }) => componentId,
  appeared: ({ component, title }) => [['worse', `Opened: ${title} in ${component}.`]],
  went: ({ component, title }) => [['better', `Closed: ${title} in ${component}.`]],
  changed(before, after) {
    const subject = `${after.title} in ${after.component}`;
    const edits = (['due', 'plan', 'ticket'] as const)
      .filter((field) => before[field] !== after[field])
      .map((field): Note => ['neutral', `${subject}, ${field}: ${after[field] ?? 'none'}`]);
    if (after.overdue && !before.overdue) edits.push(['worse', `${subject} is now overdue.`]);
    return [...ownerNotes(subject, before.owner, after.owner), ...edits];
  },
};

function gateName({ kind, subject }: Gate): string {
  return kind === 'drop-legacy' ? `The gate for dropping legacy on ${subject}` : `The gate of ${subject}`;
}

function whyClosed({ criteria }: Gate): string {
  const first = criteria.find(({ met }) => !met);
  if (first?.waiver?.expired) return `The waiver of ${first.id} has expired.`;
  if (first?.attestation?.state === 'expired') return `The attestation of ${first.id} has expired.`;
  return first?.detail ?? '';
}

const gates: Teller<Gate> = {
  about: 'gate',
  component: ({ subjectId }) => subjectId,
  appeared: (gate) => (gate.open ? [['better', `${gateName(gate)} opened.`]] : []),
  went: () => [],
  changed(before, after) {
    const notes: Note[] = [];
    const newlyFailed = after.criteria.filter(
      ({ status }, at) => status === 'fail' && before.criteria[at]?.status !== 'fail',
    );
    if (before.open !== after.open) {
      notes.push(
        after.open
          ? ['better', `${gateName(after)} opened.`]
          : ['worse', `${gateName(after)} closed. ${whyClosed(after)}`],
      );
    }
    if (newlyFailed.length > 0)
      notes.push(['worse', `${gateName(after)} now fails on ${listed(newlyFailed.map(({ id }) => id))}.`]);
    if (after.signOff?.changed.length && !before.signOff?.changed.length) {
      notes.push(['worse', `Evidence has changed since ${after.subject} was signed off.`]);
    }
    return notes;
  },
};
