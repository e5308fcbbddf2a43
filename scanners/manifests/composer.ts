import { parseJsonc } from '../files/jsonc.ts';
import { entriesAt, listAt, textAt } from '../files/values.ts';
import type { ManifestReader } from './reader.ts';
import { dirname } from './tree.ts';

/** A branch, such as `dev-main` or `1.x-dev`, is not a version. */
function releaseIn(text: string | undefined): string | undefined {
  return /^={0,2}\s*v?(\d+(?:\.\d+)+(?:-(?!dev)[\w.]+)?)$/.exec(text ?? '')?.[1];
}

export const composerJson: ManifestReader = {
  ecosystem: 'composer',
  kind: 'manifests',
  globs: ['**/composer.json'],
  read(file, tree) {
    const manifest = parseJsonc(tree.files.text(file));
    const declared = ['require', 'require-dev'].flatMap((section) =>
      entriesAt(manifest, section).map(([name, value]) => {
        const range = textAt(value);
        return { package: name, file, range, version: releaseIn(range), dev: section === 'require-dev' };
      }),
    );
    return [{ id: dirname(file), name: textAt(manifest, 'name'), version: textAt(manifest, 'version'), declared }];
  },
};

export const composerLock: ManifestReader = {
  ecosystem: 'composer',
  kind: 'lockfiles',
  globs: ['**/composer.lock'],
  read(file, tree) {
    const lock = parseJsonc(tree.lockText(file, 'composer'));
    const locked = ['packages', 'packages-dev'].flatMap((section) =>
      listAt(lock, section).map((entry) => ({
        package: textAt(entry, 'name') ?? '',
        version: releaseIn(textAt(entry, 'version')),
        file,
        dev: section === 'packages-dev',
      })),
    );
    return [{ id: dirname(file), locked }];
  },
};
