/** What lies above a scanned folder that is only one member of a checkout or workspace. */
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { textOrNothing } from '../files/read-file.ts';
import { topAbove } from '../git/checkout.ts';
import { folderAndAbove } from '../manifests/tree.ts';

export interface Surroundings {
  /** The top of the checkout, or else of the outermost declared workspace, or else the scanned folder itself. */
  top: string;
  /** The way from there to the scanned folder, with a final "/". Empty where they are the same. */
  prefix: string;
  /** The files beside that way, relative to `top`. */
  above: string[];
}

const workspaceSigns: Record<string, RegExp> = {
  'package.json': /"workspaces"/,
  'pnpm-workspace.yaml': /\S/,
  'pyproject.toml': /^\[tool\.uv\.workspace\]/m,
  'Cargo.toml': /^\[workspace[\].]/m,
  'go.work': /\S/,
  'pom.xml': /<modules>/,
  'settings.gradle': /\binclude/,
  'settings.gradle.kts': /\binclude/,
  'Directory.Packages.props': /\S/,
};

function workspaceAbove(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  const isWorkspace = Object.entries(workspaceSigns).some(
    ([name, sign]) => existsSync(join(parent, name)) && sign.test(textOrNothing(join(parent, name))),
  );
  return workspaceAbove(parent) ?? (isWorkspace ? parent : undefined);
}

function filesIn(top: string, folder: string): string[] {
  try {
    const entries = readdirSync(join(top, folder), { withFileTypes: true });
    return entries.filter((entry) => entry.isFile()).map(({ name }) => `${folder}/${name}`.replace(/^\.\//, ''));
  } catch {
    return [];
  }
}

export function surroundingsOf(root: string): Surroundings {
  const top = topAbove(root) ?? workspaceAbove(root) ?? root;
  const way = relative(top, root).replaceAll(sep, '/');
  if (!way) return { top, prefix: '', above: [] };
  const folders = folderAndAbove(way)
    .slice(1)
    .flatMap((folder) => [folder, `${folder}/gradle`]);
  const prefix = `${way}/`;
  const above = folders.flatMap((folder) => filesIn(top, folder)).filter((path) => !path.startsWith(prefix));
  return { top, prefix, above };
}
