import type { Dependency, ManifestReader } from './reader.ts';
import { stringsIn, withoutHashComments } from './script-text.ts';
import { dirname } from './tree.ts';

const declaration =
  /^\s*(?:gem|\w+\.add_(development_|runtime_)?dependency)[\s(]+(?:["']|%q<)([\w.-]+)["'>](?:\.freeze)?((?:\s*,\s*\[?["'][^"']*["'](?:\.freeze)?)*)(.*)/;

function isDevGroups(text: string): boolean {
  return /\b(development|test)\b/.test(text) && !/\b(production|default)\b/.test(text);
}

export const gemfile: ManifestReader = {
  ecosystem: 'gem',
  kind: 'manifests',
  globs: ['**/Gemfile', '**/gems.rb', '**/*.gemspec'],
  read(file, tree) {
    const text = withoutHashComments(tree.files.text(file)).replace(/,\s*\n/g, ', ');
    const declared: Dependency[] = [];
    let devGroupEnd: string | undefined;
    for (const line of text.split('\n')) {
      const [, indent, groups] = /^(\s*)group\b(.*)\bdo\b/.exec(line) ?? [];
      if (groups && isDevGroups(groups)) devGroupEnd = `${indent}end`;
      if (line.trimEnd() === devGroupEnd) devGroupEnd = undefined;
      const [, kind, name, constraints = '', options = ''] = declaration.exec(line) ?? [];
      if (!name) continue;
      const range = stringsIn(constraints).join(', ') || undefined;
      const dev =
        kind === 'development_' || devGroupEnd !== undefined || isDevGroups(/\bgroups?\b.*/.exec(options)?.[0] ?? '');
      declared.push({ package: name, file, range, version: /^=?\s*(\d[\w.]*)$/.exec(range ?? '')?.[1], dev });
    }
    const name = /^\s*\w+\.name\s*=\s*["']([\w.-]+)["']/m.exec(text)?.[1];
    return [{ id: dirname(file), name, declared }];
  },
};

export const gemfileLock: ManifestReader = {
  ecosystem: 'gem',
  kind: 'lockfiles',
  globs: ['**/Gemfile.lock', '**/gems.locked'],
  read(file, tree) {
    // The project's own gem is listed too, with "." as its path.
    const text = tree.lockText(file, 'gem').replace(/^ {2}remote: \.\s+specs:\s+\S+ .*/m, '');
    const specs = text.matchAll(/^ {4}([\w.-]+) \((\d[\w.]*)/gm);
    return [
      { id: dirname(file), locked: [...specs].map(([, name = '', version]) => ({ package: name, version, file })) },
    ];
  },
};
