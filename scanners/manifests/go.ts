import { invalid } from '../files/limits.ts';
import type { Dependency, ManifestReader } from './reader.ts';
import { dirname, join } from './tree.ts';

interface Directive {
  verb: string;
  words: string[];
  indirect: boolean;
}

/** go.mod and go.work share a syntax: one directive a line, or several in brackets under one verb. */
function parseDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const words = line.replace(/\/\/.*/, '').match(/=>|[()]|[^\s"`()]+/g) ?? [];
    if (words.length === 0) continue;
    const verb = block ?? words.shift() ?? '';
    if (words[0] === '(' || words[0] === ')') block = words.at(-1) === '(' ? verb : undefined;
    else if (!/^[a-z]+$/.test(verb) || (verb === 'require' && words.length !== 2))
      throw invalid('go.mod syntax', index + 1);
    else directives.push({ verb, words, indirect: /\/\/\s*indirect\b/.test(line) });
  }
  if (block) throw invalid('go.mod syntax', lines.length, 'a bracket is never closed');
  return directives;
}

export const goMod: ManifestReader = {
  ecosystem: 'golang',
  kind: 'manifests',
  globs: ['**/go.mod'],
  read(path, tree) {
    const directives = (file: string, verb: string): Directive[] =>
      (tree.load(file, parseDirectives) ?? []).filter((directive) => directive.verb === verb);
    const workspaces = tree
      .above(path, 'go.work')
      .filter((work) =>
        directives(work, 'use').some(({ words }) => join(dirname(work), words[0] ?? '', 'go.mod') === path),
      );
    const replacements = [...workspaces, path].flatMap((file) =>
      directives(file, 'replace')
        .map(({ words }) => ({
          file,
          from: words.slice(0, words.indexOf('=>')),
          to: words.slice(words.indexOf('=>') + 1),
        }))
        .sort((left, right) => right.from.length - left.from.length),
    );
    const declared = directives(path, 'require').map(({ words: [name = '', version], indirect }): Dependency => {
      const required = { package: name, version, file: path, direct: !indirect };
      const replacement = replacements.find(({ from }) => from[0] === name && (from[1] ?? version) === version);
      if (!replacement) return required;
      const [target = '', targetVersion] = replacement.to;
      // A fork or a local folder is not a release of the SDK, whatever number it carries.
      return tree.tracked.nameOf('golang', target)
        ? { ...required, package: target, version: targetVersion, file: replacement.file }
        : { ...required, version: undefined, file: replacement.file };
    });
    return [{ id: dirname(path), name: directives(path, 'module')[0]?.words[0], declared }];
  },
};
