import { canonicalName } from '../../../knowledge/sdks.ts';
import type { Dependency, ManifestReader } from '../reader.ts';
import { stringsIn, takeBlocks, withoutHashComments } from '../script-text.ts';
import { basename, dirname, join, type Tree } from '../tree.ts';
import { isDevName, parseRequirement, parseRequirements } from './requirement.ts';

/** Each entry with its continuation lines, and with the indented comments in which a compiler says what needs it. */
function entriesOf(text: string): string[] {
  return text.replace(/\\[ \t]*\n/g, ' ').split(/\n(?![ \t]+#)/);
}

interface Requirements {
  wanted: Dependency[];
  constraints: Dependency[];
}

function readRequirements(file: string, tree: Tree, seen: Set<string>): Requirements {
  const found: Requirements = { wanted: [], constraints: [] };
  if (seen.has(file)) return found;
  seen.add(file);
  for (const entry of tree.load(file, entriesOf) ?? []) {
    const line = entry.replace(/(^|\s)#[\s\S]*|\s--hash[\s\S]*/, '').trim();
    const [, option, target] = /^(?:-([rc])|--(?:requirement|(?=c)constraint))[\s=]*(\S+)/.exec(line) ?? [];
    if (target) {
      const included = readRequirements(join(dirname(file), target), tree, seen);
      found[option === 'c' || line.startsWith('--c') ? 'constraints' : 'wanted'].push(...included.wanted);
      found.constraints.push(...included.constraints);
      continue;
    }
    const named = line.replace(/^(?:-e\s+)?(\w+[+:]\S+)#egg=([\w.-]+).*/, '$2 @ $1');
    const via = /#\s+via\b([\s\S]*)/.exec(entry)?.[1];
    for (const one of parseRequirement(named, file)) {
      if (!tree.tracked.nameOf('pypi', one.package)) continue;
      const isTransitive = via !== undefined && !/-r |\.(toml|py|cfg)\)/.test(via);
      found.wanted.push(isTransitive ? { ...one, range: undefined, direct: false } : { ...one, direct: true });
    }
  }
  return found;
}

export const requirementsFile: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'manifests',
  globs: [
    '**/*[Rr]equirements*.txt',
    '**/*requirements*.in',
    '**/requirements*.lock',
    '**/requirements/*.txt',
    '**/requirements/*.in',
  ],
  read(path, tree) {
    if (basename(path).includes('constraints')) return [];
    const { wanted, constraints } = readRequirements(path, tree, new Set());
    const all = wanted.map((one) => {
      const name = canonicalName('pypi', one.package);
      const pin = constraints.find((other) => other.version && canonicalName('pypi', other.package) === name);
      return {
        ...one,
        dev: isDevName(basename(path)),
        ...(pin && !one.version && { version: pin.version, file: pin.file }),
      };
    });
    const folder = dirname(path);
    return [
      {
        id: basename(folder) === 'requirements' ? dirname(folder) : folder,
        // A pin here is what gets installed, so it also settles a range in the project's other files.
        locked: all.filter(({ version }) => version),
        declared: all.filter(({ version }) => !version),
      },
    ];
  },
};

export const setupPy: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'manifests',
  globs: ['**/setup.py'],
  read(path, tree) {
    const text = withoutHashComments(tree.files.text(path));
    if (!/\b(setuptools|distutils)\b/.test(text)) return [];
    const lists = takeBlocks(text, /(?:requires?|requirements|dependencies|deps)['"]?\s*[=:]\s*[[({]/gi).blocks;
    const requirements = lists.flatMap((list) => stringsIn(list.replace(/["'][\w-]+["']\s*:/g, '')));
    const name = /\bname\s*=\s*["']([\w.-]+)["']/.exec(text)?.[1];
    return [{ id: dirname(path), name, declared: parseRequirements(requirements, path) }];
  },
};

export const setupCfg: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'manifests',
  globs: ['**/setup.cfg'],
  read(path, tree) {
    const text = withoutHashComments(tree.files.text(path));
    const list = /^install_requires\s*=(.*(?:\n[ \t].*)*)/m.exec(text)?.[1];
    const name = /^name\s*=\s*([\w.-]+)/m.exec(text)?.[1];
    return list ? [{ id: dirname(path), name, declared: parseRequirements(list.split('\n'), path) }] : [];
  },
};
