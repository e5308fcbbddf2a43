import { statSync } from 'node:fs';
import { fileCause } from '../../model/errors.ts';
import type { ScanReport } from '../../model/scan.ts';
import type { Folder } from '../files/folder.ts';
import { localDisk } from '../machine/disk.ts';
import { unitsOf } from './application.ts';
import { readBinary, smallestProgram } from './binary.ts';
import { binaryFact, type Fact } from './facts.ts';
import { groupFacts } from './group-facts.ts';

/** A jar, an `.exe`, or a name with no extension. */
const mayBeBinary = /\.(?:[jwe]ar|exe)$|(?:^|\/)[^./]+$|[-_](?:amd64|arm64|x86_64)$/;
const buildTools = /(?:gradle|maven)-wrapper\.jar$/;

/** The Go programs and jars that lie in a scanned folder, each as a unit of its own. */
export async function readFolderBinaries(
  folder: Folder,
): Promise<Pick<ScanReport, 'units' | 'sdks' | 'problems' | 'covered'>> {
  const files = folder.list().paths.flatMap((path) => {
    if (!mayBeBinary.test(path) || buildTools.test(path)) return [];
    const size = statSync(`${folder.root}/${path}`, { throwIfNoEntry: false })?.size ?? 0;
    return size >= (/\.[jwe]ar$/.test(path) ? 1 : smallestProgram) ? [{ path, size }] : [];
  });
  const facts = new Map<string, Fact>();
  for (const { path, size } of files) {
    try {
      const found = await readBinary(
        path,
        size,
        localDisk.chunks({ realPath: `${folder.root}/${path}`, kind: 'file', size }),
      );
      if (found) facts.set(path, binaryFact(path, found));
    } catch (error) {
      facts.set(path, { kind: 'problem', reason: fileCause(error) });
    }
  }
  const { applications, problems } = groupFacts(facts);
  return { ...unitsOf(applications), problems, covered: facts.size > 0 ? { programs: facts.size } : {} };
}
