import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileCause } from '../../model/errors.ts';
import type { Problem, Unit } from '../../model/scan.ts';
import { openFolder } from '../files/folder.ts';
import { decodeText } from '../files/text.ts';
import { type Checkout, readCheckout } from '../git/checkout.ts';
import { folderAndAbove } from '../manifests/tree.ts';
import { codeOwnersFiles, parseCodeOwners } from './code-owners.ts';
import type { Repository } from './open-repository.ts';

type Provenance = Pick<Unit, 'commit' | 'remote' | 'owners'>;
type Origin = Checkout & { ownersOf(path: string): string[] };

/** Gives the commit, remote and owners of a file in the scanned folder. */
export function provenanceIn({ folder, listed }: Repository, warnings: Problem[]): (file: string) => Provenance {
  const origins = new Map<string, Origin>();
  const ownersIn = (top: string): Origin['ownersOf'] => {
    const file = codeOwnersFiles.find((name) => existsSync(join(top, name)));
    try {
      return parseCodeOwners(file ? decodeText(openFolder(top).bytes(file)) : '');
    } catch (error) {
      warnings.push({ file: slashed(relative(folder.root, join(top, file ?? ''))), reason: fileCause(error) });
      return () => [];
    }
  };
  return (file) => {
    const checkout = folderAndAbove(file).find((one) => listed.checkouts.has(one));
    const top = checkout ? join(folder.root, checkout) : listed.top;
    const origin = origins.get(top) ?? { ...readCheckout(top), ownersOf: ownersIn(top) };
    origins.set(top, origin);
    const owners = origin.ownersOf(slashed(relative(top, join(folder.root, file))));
    return { commit: origin.commit, remote: origin.remote, owners };
  };
}

function slashed(path: string): string {
  return path.split(sep).join('/');
}
