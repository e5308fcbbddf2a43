import { dirname } from 'node:path';
import { stripComments } from 'jsonc-parser';
import { z } from 'zod';
import { ComponentInput } from '../../model/component-input.ts';
import type { NewDecision } from '../../model/decision.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import type { Change } from '../../model/journal.ts';
import { sourceKey } from '../../model/keys.ts';
import type { Source } from '../../model/scan.ts';
import { counted, listed } from '../../model/wording.ts';
import { readYamlDocument, type YamlDocument } from '../../scanners/files/yaml-document.ts';
import type { Context } from '../context.ts';
import { decisionsFromSections, migrationSections } from '../migration/estate-sections.ts';
import { approveEntries, repositoriesToScan } from './entries.ts';
import { lastSaidBy, movesTo, sourcesLeftBehind } from './estate-moves.ts';
import { decisionsOf, type PlannedEntry, planEntries } from './plan-entries.ts';
import { readInput } from './read-input.ts';
import { readUserFile } from './read-user-file.ts';
import { additionsOf } from './scanning.ts';
import { approveSources } from './source-approvals.ts';
import { type SourceSpec, sourceOf } from './source-spec.ts';
import { targetOf } from './targets.ts';
import { WrapperInput, wrapperAdditions } from './wrappers.ts';

/** Ten thousand components take about 2 MB. */
const mostMegabytes = 64;

const locator = z.string().trim().min(1);
const SourceEntry = z.union(
  [
    locator.transform((text): SourceSpec => ({ kind: 'folder', locator: text })),
    ...(['folder', 'git', 'home', 'ssh', 'image', 'sbom'] as const).map((kind) =>
      z.strictObject({ [kind]: locator }).transform((entry): SourceSpec => ({ kind, locator: entry[kind] ?? '' })),
    ),
  ],
  'a source is a path, a git URL, or one of { home }, { ssh }, { image } and { sbom }',
);

/** `args` beside `command`, as in a host's config. */
const ServerEntry = ComponentInput.extend({ args: z.array(z.string()).nullish() })
  .refine(({ args, command }) => !args || command, { path: ['args'], error: 'it has no command' })
  .transform(
    ({ args, ...input }): ComponentInput =>
      args && input.command ? { ...input, command: [input.command, args].flat() } : input,
  );

function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const EstateFile = z.strictObject(
  {
    sources: listOf(SourceEntry),
    servers: listOf(ServerEntry),
    clients: listOf(ComponentInput),
    wrappers: listOf(WrapperInput),
    ...migrationSections,
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'it has no sources, servers or clients' : undefined) },
);

function readEstateFile(file: string): YamlDocument<z.infer<typeof EstateFile>> {
  const text = readUserFile(file, mostMegabytes);
  // To YAML, the comments that editors allow in JSON are text.
  const bare = /\.jsonc?$/i.test(file) ? stripComments(text, ' ') : text;
  return readYamlDocument(bare, file, EstateFile, { numbersAsText: true });
}

/** All or nothing. Importing the same file again changes nothing. */
export function importEstateFile(ctx: Context, file: string): { summary: string[]; changes: Change[] } {
  const { value, fail } = readEstateFile(file);
  const { sources: specs, servers, clients, wrappers, ...sections } = value;
  const base = dirname(file);
  const listedSources = specs.map((spec) => sourceOf(spec, base));
  const rows = [
    ...servers.map((input) => ({ input: { ...input, kind: input.kind ?? 'server' } })),
    ...clients.map((input) => ({ input: { ...input, kind: input.kind ?? 'client' } })),
  ];
  const failRow = (row: number, field: string | null, message: string): never => {
    const path = row < servers.length ? ['servers', row] : ['clients', row - servers.length];
    return fail(field ? [...path, field] : path, message);
  };
  const { planned, sources, ...outcome } = ctx.together(() => {
    ctx.decide(movesTo(ctx, file, [...servers, ...clients]));
    const planned = planEntries(ctx, rows, { base, file, fail: failRow });
    const sources = [...listedSources, ...repositoriesToScan(ctx, planned, listedSources)];
    const additions = additionsOf(ctx, sources).map((addition) => ({ ...addition, file }));
    const left = sourcesLeftBehind(ctx, file, sources);
    const removals = left.map((source): NewDecision => ({ kind: 'remove-source', key: sourceKey(source) }));
    const dropped = droppedFrom(ctx, file, planned);
    const changes = ctx.decide([
      ...decisionsOf(planned, file),
      ...additions,
      ...removals,
      ...wrapperAdditions(ctx, wrappers),
    ]);
    const decisions = decisionsFromSections(ctx, sections, fail, file);
    const summary = summarise(planned, additions.length, decisions.length, dropped, left);
    return { planned, sources, summary, changes: [...changes, ...ctx.decide(decisions)] };
  });
  // Importing approves the file's folders and URLs. Commands, SSH hosts and entries that name a variable still wait.
  approveSources(
    ctx,
    sources.filter(({ kind }: Source) => kind !== 'ssh'),
  );
  approveEntries(
    ctx,
    planned.filter(({ fields: { endpoint } }) => endpoint?.url && endpoint.variables.length === 0),
    file,
  );
  return outcome;
}

/** The real entries in an estate file, by their approval keys. */
export function liveEntriesIn(file: string): Map<string, LiveEndpoint> {
  const entries = new Map<string, LiveEndpoint>();
  const { servers, clients } = readEstateFile(file).value;
  for (const input of [...servers, ...clients]) {
    const { live, fields } = readInput(input, dirname(file));
    if (live && fields.endpoint)
      entries.set(targetOf(fields.endpoint, { from: 'entered', component: '', file }).key, live);
  }
  return entries;
}

function droppedFrom(ctx: Context, file: string, planned: readonly PlannedEntry[]): string[] {
  const before = lastSaidBy(ctx, file);
  for (const { id } of planned) before.delete(id);
  return ctx
    .result()
    .components.filter(({ id, state }) => before.has(id) && state === 'active')
    .map(({ name }) => name);
}

function summarise(
  planned: readonly PlannedEntry[],
  sources: number,
  decisions: number,
  dropped: string[],
  left: Source[],
): string[] {
  const added = planned.filter(({ isNew }) => isNew).length;
  const updated = decisionsOf(planned).length - added;
  return [
    `${counted(added, 'component')} added, ${updated} updated and ${planned.length - added - updated} unchanged; ${counted(sources, 'source')} added.`,
    ...(decisions > 0 ? [`${counted(decisions, 'decision')} recorded.`] : []),
    ...(left.length > 0
      ? [`No longer in the file or on disk, so no longer scanned: ${listed(left.map(({ locator }) => locator))}.`]
      : []),
    ...(dropped.length > 0
      ? [
          `No longer in the file, and still in the register: ${listed(dropped)}. Mark what is out of use with "retired: true".`,
        ]
      : []),
  ];
}
