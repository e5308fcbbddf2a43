import { statSync } from 'node:fs';
import { setImmediate as pause } from 'node:timers/promises';
import { type Language, languages } from '../../knowledge/source/languages.ts';
import { fileCause } from '../../model/errors.ts';
import { compareText, unique, uniqueBy } from '../../model/lists.ts';
import type { Problem, Signal, Usage } from '../../model/scan.ts';
import { type Folder, openFolder } from '../files/folder.ts';
import { readTextFile } from '../files/read-file.ts';
import { decodeText } from '../files/text.ts';
import { type Alias, aliasesFor, withRealNames } from './aliases.ts';
import { configSearch, configUses, isConfig } from './configs.ts';
import { endOf } from './expressions.ts';
import { discoverCue, handWrittenSignals } from './hand-written.ts';
import { headerListUses } from './header-lists.ts';
import { dataSize, sourceLimit, tooLarge } from './limits.ts';
import { remembered } from './patterns.ts';
import { contextOf, isForeign, languageOf, sdkCopies } from './places.ts';
import { filesHolding } from './search.ts';
import { signalCues, signalsIn } from './signals.ts';
import { lineFinder, SourceFile } from './source-file.ts';
import { type FoundUse, useCues, usesIn } from './uses.ts';

export interface SourceFindings {
  usages: Omit<Usage, 'unit'>[];
  signals: Omit<Signal, 'unit'>[];
  problems: Problem[];
  covered: Record<string, number>;
}

const codeSearch = {
  globs: Object.values(languages).flatMap(({ extensions }) => extensions.map((end) => `*.${end}`)),
  patterns: unique([
    ...(Object.keys(languages) as Language[]).flatMap((language) => [
      ...useCues(language),
      ...signalCues(language).map(({ source }) => source),
    ]),
    discoverCue,
  ]),
};

interface Options {
  signal?: AbortSignal;
  /** Only these are read. */
  files?: Promise<Iterable<string>>;
  aliases?: Promise<Alias[]>;
}

interface Reader {
  open: SourceFile['open'];
  aliases: Alias[];
}

type FileFindings = Omit<SourceFindings, 'covered'> & { kind?: string };

/** Finds what the code and gateway configuration in a folder rely on. */
export async function analyseSource(
  location: string,
  { signal = new AbortController().signal, files, aliases: comingAliases }: Options = {},
): Promise<SourceFindings> {
  const folder = openFolder(location);
  const searches = [codeSearch, configSearch].map((search) => filesHolding(folder.root, search, signal));
  const listed = await files?.then((paths) => new Set(paths));
  const copies = sdkCopies(listed ?? new Set(folder.list().paths));
  const byFile = new Map<string, FileFindings>();
  const analyseAll = async (paths: string[], reader: Reader): Promise<void> => {
    for (const [index, path] of paths.entries()) {
      if (index % 200 === 199) await pause(undefined, { signal });
      if (listed?.has(path) === false || copies.some((copy) => path.startsWith(copy))) continue;
      const findings: FileFindings = { usages: [], signals: [], problems: [] };
      byFile.set(path, findings);
      try {
        analyseFile(folder.root, path, reader, findings);
      } catch (error) {
        findings.problems.push({ file: path, reason: fileCause(error) });
      }
    }
  };
  const plain = readerOf(folder, []);
  for (const search of searches) for await (const paths of search) await analyseAll(paths, plain);
  // Aliases are rare, so their projects are read again, and no other has to wait for the manifests.
  const aliases = (await comingAliases) ?? [];
  if (aliases.length > 0) {
    const patterns = aliases.map(({ alias }) => `["']${alias.replace(/[^\w@/-]/g, '.')}["'/]`);
    const found = [...byFile.keys()];
    for await (const paths of filesHolding(folder.root, { ...codeSearch, patterns }, signal)) found.push(...paths);
    const isAffected = (path: string): boolean =>
      languageOf(path) === 'javascript' && aliasesFor(path, aliases).length > 0;
    await analyseAll(unique(found).filter(isAffected), readerOf(folder, aliases));
  }
  const all = [...byFile.keys()].sort(compareText).flatMap((path) => byFile.get(path) ?? []);
  const covered: Record<string, number> = {};
  for (const { kind } of all) if (kind) covered[kind] = (covered[kind] ?? 0) + 1;
  return {
    usages: all.flatMap(({ usages }) => usages),
    signals: all.flatMap(({ signals }) => signals),
    problems: all.flatMap(({ problems }) => problems),
    covered,
  };
}

function analyseFile(root: string, path: string, { open, aliases }: Reader, findings: FileFindings): void {
  const language = languageOf(path);
  if (!language && !isConfig(path)) return;
  if (/\.(?:json|xml)$/.test(path) && statSync(`${root}/${path}`).size > dataSize) return;
  const text = withRealNames(path, readTextFile(`${root}/${path}`), aliases);
  if (language && isForeign(text, language)) return;
  if (text.length > sourceLimit) throw tooLarge();
  findings.kind = language ? 'source files that mention MCP' : 'gateway and alert files';
  const context = contextOf(path);
  const lineOf = lineFinder(text);
  const addUses = (uses: FoundUse[], contextAt: (offset: number) => Usage['context']): void => {
    const rows = inOrder(uses).map(({ offset, ...use }) => ({
      file: path,
      line: lineOf(offset),
      ...use,
      context: contextAt(offset),
    }));
    for (const row of uniqueBy(rows, ({ line, feature }) => `${line} ${feature}`)) findings.usages.push(detached(row));
  };
  if (!language) {
    addUses(configUses(path, text), () => (context === 'code' ? 'config' : context));
    return;
  }

  const file = new SourceFile(path, text, language, open);
  let tests: [number, number][] | undefined;
  const contextAt = (offset: number): Usage['context'] => {
    tests ??= context === 'test' ? [] : inlineTests(file);
    return tests.some(([start, end]) => start <= offset && offset < end) ? 'test' : context;
  };
  const uses = usesIn(file);
  addUses([...uses, ...headerListUses(file)], contextAt);
  // What a test builds says nothing of what the project speaks.
  if (context === 'test') return;
  for (const { offset, ...found } of inOrder([...signalsIn(file), ...handWrittenSignals(file, uses)])) {
    if (contextAt(offset) !== 'test')
      findings.signals.push(detached({ file: path, line: lineOf(offset), ...found, context }));
  }
}

/** A piece of a string keeps the whole of it in memory: here, the text of a file. */
function detached<Row extends { match: string }>(row: Row): Row {
  return { ...row, match: Buffer.from(row.match).toString() };
}

function inOrder<Found extends { offset: number }>(found: Found[]): Found[] {
  return found.toSorted((a, b) => a.offset - b.offset);
}

/** Rust keeps its tests in the file that they test. */
function inlineTests(file: SourceFile): [start: number, end: number][] {
  if (file.language !== 'rust' || !file.text.includes('#[cfg(test)]')) return [];
  const { code } = file;
  const tests: [number, number][] = [];
  const opening = /#\[cfg\(test\)\][^;{]{0,300}\{/g;
  for (let found = opening.exec(code); found; found = opening.exec(code)) {
    opening.lastIndex = endOf(code, opening.lastIndex, '', code.length);
    tests.push([found.index, opening.lastIndex]);
  }
  return tests;
}

/** Opens the files that imports lead to. One that is missing, huge or outside the folder is simply not followed. */
function readerOf(folder: Folder, aliases: Alias[]): Reader {
  const read = (path: string): SourceFile | null => {
    const language = languageOf(path);
    try {
      const text = language ? withRealNames(path, decodeText(folder.bytes(path)), aliases) : '';
      return language && text.length <= sourceLimit ? new SourceFile(path, text, language, open) : null;
    } catch {
      return null;
    }
  };
  const open = remembered(read);
  return { open, aliases };
}
