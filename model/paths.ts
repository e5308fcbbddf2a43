/** Paths as reports hold them: with "/", whichever machine they came from, and "." for the top of a source. */

export function joinPath(base: string, relative = '.'): string {
  const start = base.replaceAll('\\', '/').replace(/\/$/, '');
  return relative === '.' ? start : `${start}/${relative}`;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** The folders that hold a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) folders.push(path.slice(0, end));
  return folders;
}
