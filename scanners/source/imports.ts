import { posix } from 'node:path';
import { limited } from './limits.ts';
import { matchesIn } from './patterns.ts';
import type { SourceFile } from './source-file.ts';

/** A name that a file brings in. `name` is `*` for a whole module; `local` is `*` where all its names are taken. */
export interface Binding {
  local: string;
  name: string;
  module: string;
}

export interface Imports {
  bindings: Binding[];
  /** Where the import statements stand. */
  spans: { start: number; end: number }[];
}

const moduleName = '("[^"]*")';
const javascriptImport = new RegExp(
  String.raw`\b(?:import|export)\s+(?:type\s+)?([\w$]+\s*,?\s*)?(\{[^{}]*\}|\*(?:\s*as\s+[\w$]+)?)?\s*from\s*${moduleName}` +
    String.raw`|\b(?:const|let|var|import)\s+(\{[^{}]*\}|[\w$]+)\s*=\s*\(?(?:await\s+)?(?:require|import)\(\s*${moduleName}\s*\)\)?(?:\.([\w$]+))?`,
  'dg',
);
const pythonImport = /\bfrom +([\w.]+) +import +(\([^()]*\)|(?:\\\r?\n|.)*)|\bimport +(.*)/g;
const otherImport = /^[ \t]*(?:pub |global )?(?:import .*|use [^;]{1,4000};|using [\w.= ]+;)/gm;

export function importsOf(file: SourceFile): Imports {
  const { language, code } = file;
  const pattern = language === 'javascript' ? javascriptImport : language === 'python' ? pythonImport : otherImport;
  const found = limited(code.matchAll(pattern), 'imports');
  let bindings: Binding[] | undefined;
  const read = language === 'javascript' ? javascriptBindings : language === 'python' ? pythonBindings : renamings;
  return {
    get bindings(): Binding[] {
      bindings ??= limited(
        found.flatMap((statement) => read(statement, file)),
        'imports',
      );
      return bindings;
    },
    spans: found.map(({ index, 0: statement }) => ({ start: index, end: index + statement.length })),
  };
}

function javascriptBindings(statement: RegExpExecArray, file: SourceFile): Binding[] {
  const [, first, list, , target, , member] = statement;
  const [start, end] = statement.indices?.[3] ?? statement.indices?.[5] ?? [0, 0];
  const module = file.text.slice(start + 1, end - 1).replace(/^npm:|^https:\/\/esm\.sh\//, '');
  const names = list ?? target ?? '';
  const whole = first?.match(/[\w$]+/)?.[0];
  return [
    ...(whole ? [{ local: whole, name: '*', module }] : []),
    ...(/^[{*]/.test(names) ? listed(names, module) : names ? [{ local: names, name: member ?? '*', module }] : []),
  ];
}

function pythonBindings([, module, names, modules]: RegExpExecArray): Binding[] {
  if (module) return listed(names ?? '', module);
  return listed(modules ?? '', '').map(({ local, name }) => ({ local, name: '*', module: name }));
}

function listed(names: string, module: string): Binding[] {
  return matchesIn(names, /(?:\btype\s+)?([\w$.*]+)(?:(?:\s+as\s+|\s*:\s*)([\w$]+))?/g).map(
    ({ 1: name = '', 2: local = name }) => ({ local, name, module }),
  );
}

function renamings([statement]: RegExpExecArray): Binding[] {
  const renamed = [
    ...statement.matchAll(/\b(?<name>\w+) as (?<local>\w+)/g),
    ...statement.matchAll(/using (?<local>\w+) ?= ?[\w.]*\.(?<name>\w+);/g),
  ];
  return renamed.map(({ groups }) => ({ local: groups?.local ?? '', name: groups?.name ?? '', module: '' }));
}

/** The project's own file that an import names. */
export function importedFile(file: SourceFile, module: string): SourceFile | null {
  for (const path of pathsOf(file, module)) {
    const found = file.open(posix.join(posix.dirname(file.path), path));
    if (found) return found;
  }
  return null;
}

function pathsOf({ language }: SourceFile, module: string): string[] {
  if (language === 'python') {
    const path = module.replace(
      /^\.?(\.*)(.*)/,
      (_, up: string, rest: string) => '../'.repeat(up.length) + rest.replaceAll('.', '/'),
    );
    return [`${path}.py`, posix.join(path, '__init__.py')];
  }
  if (!module.startsWith('.')) return [];
  const stem = module.replace(/\.[cm]?[jt]sx?$/, '');
  return [
    ...['.ts', '.mts', '.tsx'].map((end) => stem + end),
    module,
    `${stem}.js`,
    `${stem}/index.ts`,
    `${stem}/index.js`,
  ];
}

/** Where a name really comes from, through the project's own re-exports. */
export function originOf(file: SourceFile, binding: Binding, depth = 3): Binding {
  const source = depth > 0 && binding.module.startsWith('.') ? importedFile(file, binding.module) : null;
  if (!source) return binding;
  const { bindings } = source.imports;
  const passedOn =
    bindings.find(({ local }) => local === binding.name) ??
    bindings.find(({ local, module }) => local === '*' && !module.startsWith('.'));
  if (!passedOn) return binding;
  const name = passedOn.local === '*' ? binding.name : passedOn.name;
  return originOf(source, { local: binding.local, name, module: passedOn.module }, depth - 1);
}

export function isInImport(file: SourceFile, offset: number): boolean {
  return file.imports.spans.some(({ start, end }) => start <= offset && offset < end);
}
