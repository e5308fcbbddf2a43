import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Text by relative path. An object is written as JSON. */
export type Files = Record<string, string | object>;

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

export function codeOwners(team: string): Files {
  return { '.github/CODEOWNERS': `* @sample-bank/${team}\n` };
}

/** A manifest and its lockfile, from the locked version of each dependency. */
export function npmProject(name: string, locked: Record<string, string>): Files {
  const versions = Object.entries(locked);
  const root = {
    name,
    version: '1.0.0',
    dependencies: Object.fromEntries(versions.map(([dependency, version]) => [dependency, `^${version}`])),
  };
  const installed = versions.map(([dependency, version]) => [`node_modules/${dependency}`, { version }]);
  return {
    'package.json': { ...root, private: true, type: 'module' },
    'package-lock.json': { name, lockfileVersion: 3, packages: { '': root, ...Object.fromEntries(installed) } },
  };
}

export function pythonProject(name: string, mcp: string): Files {
  return {
    'pyproject.toml': `[project]\nname = "${name}"\nversion = "1.0.0"\ndependencies = ["mcp>=${mcp}"]\n`,
    'uv.lock': `version = 1

[[package]]
name = "${name}"
version = "1.0.0"
source = { editable = "." }
dependencies = [{ name = "mcp" }]

[[package]]
name = "mcp"
version = "${mcp}"
source = { registry = "https://pypi.org/simple" }
`,
  };
}
