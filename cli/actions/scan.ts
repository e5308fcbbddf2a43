import { describeSdk } from '../../audit/profiles/sdk.ts';
import { UserError } from '../../model/errors.ts';
import { groupBy } from '../../model/lists.ts';
import type { ScanReport, Source } from '../../model/scan.ts';
import type { Work } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { withContext } from '../../service/context.ts';
import type { ScanOutcome } from '../../service/inventory/scan-each.ts';
import { addSources, rescanAll, scanSources } from '../../service/inventory/scanning.ts';
import { sortSources } from '../../service/inventory/source-approvals.ts';
import { sourceOf } from '../../service/inventory/source-spec.ts';
import type { Action, CommonOptions } from '../action.ts';
import { printResult, table } from '../output.ts';
import { postponeOptimising } from '../short-run.ts';
import { withTerminalWork } from '../terminal-work.ts';

interface Options {
  home?: string[];
  thisMachine?: boolean;
  ssh?: string[];
  image?: string[];
  snapshot?: string;
}

export const run: Action<Options> = async ({ operands, command, options }) => {
  postponeOptimising();
  const named = (kind: Source['kind'], locators: string[] = []): Source[] =>
    locators.map((locator) => sourceOf({ kind, locator }));
  const sources = [
    ...named('folder', [...operands, ...command]),
    ...named('home', options.home),
    ...named('this-machine', options.thisMachine ? [''] : []),
    ...named('ssh', options.ssh),
    ...named('image', options.image),
  ];
  const outcomes = await withTerminalWork(async (work) => {
    const scanned = options.snapshot
      ? await takeSnapshot(options.snapshot, sources, work)
      : await scanIntoRegister(options, sources, work);
    work.signal.throwIfAborted();
    return scanned;
  });
  if (outcomes.every(({ gap }) => gap)) throw new UserError(outcomes.map(({ gap }) => gap).join(' '));
  printResult(options, { sources: outcomes.map(documentOf) }, () => outcomes.flatMap(linesOf));
};

function scanIntoRegister(options: CommonOptions, sources: Source[], work: Work): Promise<ScanOutcome[]> {
  return withContext(options, async (ctx) => {
    if (sources.length > 0) return (await addSources(ctx, sources, work)).outcomes;
    const { approved, waiting } = sortSources(ctx);
    if (approved.length + waiting.length === 0)
      throw new UserError('The register has no source to rescan: name a folder, a git URL or a machine.');
    const unapproved = waiting.map((source) => ({
      source,
      report: null,
      gap: `${source.locator} waits for your approval: see "mcp-estate approve".`,
    }));
    return [...(await rescanAll(ctx, work)).outcomes, ...unapproved];
  });
}

async function takeSnapshot(file: string, sources: Source[], work: Work): Promise<ScanOutcome[]> {
  if (sources.length === 0) throw new UserError('A snapshot needs a source: name a folder, or add --this-machine.');
  const outcomes = await scanSources(null, sources, work);
  const { writeSnapshot } = await import('../../service/inventory/snapshot.ts');
  const reports = outcomes.flatMap(({ report }) => report ?? []);
  if (reports.length > 0 && !work.signal.aborted) await writeSnapshot(file, reports);
  return outcomes;
}

function documentOf({ source, report, gap }: ScanOutcome): object {
  const found = report ?? { sdks: [], servers: [], usages: [], problems: [{ file: '.', reason: gap }] };
  const sdks = found.sdks.map((sdk) => ({ ...sdk, ...describeSdk(sdk) }));
  return { ...found, source: source.locator, kind: source.kind, scanned: report !== null, sdks };
}

function linesOf({ source, report, gap }: ScanOutcome): string[] {
  if (!report) return [source.locator, `  Not scanned: ${gap}`, ''];
  const sections = [sdkLines(report), serverLines(report), usageLines(report), problemLines(report)].filter(
    (lines) => lines.length > 0,
  );
  const body =
    sections.length > 0 ? sections.flatMap((lines) => [...lines, '']) : ['No MCP SDK or server entry was found.', ''];
  return [source.locator, ...body.map((line) => line && `  ${line}`)];
}

function sdkLines({ sdks }: ScanReport): string[] {
  const rows = sdks.map((sdk) => [
    sdk.package,
    sdk.version,
    sdk.direct ? sdk.range : '(transitive)',
    sdk.unit,
    describeSdk(sdk).summary,
  ]);
  return rows.length > 0 ? table(['SDK', 'Version', 'Declared', 'Project', 'Speaks'], rows) : [];
}

function serverLines({ servers }: ScanReport): string[] {
  const rows = servers.map(
    ({ host, name, transport, url, package: launched, version, unpinned, enabled, endpoint }) => {
      const target = url ?? (launched ? [launched, version].filter(Boolean).join('@') : endpoint.command?.join(' '));
      return [host, name, transport, `${target}${unpinned ? ' (unpinned)' : ''}${enabled ? '' : ' (off)'}`];
    },
  );
  return rows.length > 0 ? table(['Host', 'Server', 'Transport', 'Target'], rows) : [];
}

function usageLines({ usages }: ScanReport): string[] {
  const rows = [...groupBy(usages, ({ feature }) => feature)].map(([feature, uses]) => {
    const live = uses.filter(({ context }) => context === 'code' || context === 'config');
    const [first] = [...live, ...uses];
    return [feature, live.length, uses.length - live.length, `${first?.file}:${first?.line}`];
  });
  return rows.length > 0 ? table(['Deprecated or removed', 'Uses', 'In tests, examples', 'First'], rows) : [];
}

function problemLines({ problems, warnings }: ScanReport): string[] {
  const listed = (title: string, found: ScanReport['problems']): string[] =>
    found.length > 0 ? [title, ...found.map(({ file, reason }) => `  ${file}: ${reason}`)] : [];
  return [
    ...listed(`${counted(problems.length, 'file')} could not be read:`, problems),
    ...listed('Passed over:', warnings),
  ];
}
