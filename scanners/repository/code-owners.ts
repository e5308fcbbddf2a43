import picomatch from 'picomatch';

/** Where GitHub and GitLab look, in order. */
export const codeOwnersFiles = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];

function globsOf(pattern: string): string[] {
  const trimmed = pattern.replace(/\/$/, '');
  const glob = trimmed.includes('/') ? trimmed.replace(/^\//, '') : `**/${trimmed || '*'}`;
  // `docs/*` owns the files in docs, and nothing deeper.
  return pattern.endsWith('/*') ? [glob] : [glob, `${glob}/**`];
}

/** Gives the owners of a file. The last rule that matches wins, and a GitLab section lends its owners to bare rules. */
export function parseCodeOwners(text: string): (path: string) => string[] {
  const rules: { matches: (path: string) => boolean; owners: string[] }[] = [];
  let sectionOwners: string[] = [];
  for (const line of text.split('\n').map((one) => one.replace(/(^|\s)#.*/, '').trim())) {
    const [pattern = '', ...words] = line.split(/(?<!\\)\s+/);
    const owners = words.filter((word) => word.includes('@'));
    if (/^\^?\[/.test(pattern)) sectionOwners = owners;
    else if (pattern && !pattern.startsWith('!')) {
      const matches = picomatch(globsOf(pattern), { dot: true, noextglob: true, nobrace: true });
      rules.push({ matches, owners: owners.length > 0 ? owners : sectionOwners });
    }
  }
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}
