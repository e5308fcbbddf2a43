import { basename } from 'node:path';
import { fileCause, UserError } from '../../model/errors.ts';
import type { ScanReport, Source } from '../../model/scan.ts';
import type { Work } from '../../model/vocabulary.ts';
import { type Found, localDisk, requireFile } from '../machine/disk.ts';
import { reportOf } from './application.ts';
import { Budget, isArchive, tarHeaderSize } from './archive.ts';
import { peek, readBinary } from './binary.ts';
import { binaryFact } from './facts.ts';
import { groupFacts } from './group-facts.ts';
import { flatten, readLayer } from './layer.ts';
import { type Image, readSavedImages } from './saved-image.ts';

/** Finds the SDKs in a saved container image, a tar of installed files, a jar or a Go program. Nothing is run. */
export async function scanImage(source: Source, work: Work): Promise<ScanReport> {
  try {
    const file = await localDisk.stat(source.locator);
    if (!file) throw new UserError('it does not exist; save an image with "docker save NAME -o FILE"');
    requireFile(file);
    const name = basename(source.locator);
    const [start, chunks] = await peek(withProgress(file, name, work), tarHeaderSize);
    if (isArchive(start)) return await scanArchive(source, file, chunks, work);
    const found = await readBinary(name, file.size, chunks);
    if (!found) throw new UserError('it is not a saved image, a jar or a Go program');
    return reportOf(source, groupFacts([[name, binaryFact(name, found)]]).applications, [], { programs: 1 });
  } catch (error) {
    work.signal.throwIfAborted();
    throw new UserError(`Cannot scan ${source.locator}: ${fileCause(error)}.`);
  }
}

async function* withProgress(file: Found, name: string, work: Work): AsyncIterable<Buffer> {
  let done = 0;
  for await (const chunk of localDisk.chunks(file)) {
    done += chunk.length;
    work.progress({ message: `Reading ${name}`, done, total: file.size });
    yield chunk;
  }
}

async function scanArchive(
  source: Source,
  file: Found,
  chunks: AsyncIterable<Buffer>,
  work: Work,
): Promise<ScanReport> {
  const images = await readSavedImages(chunks, new Budget(file.size, work.signal));
  if (images.length === 0) {
    const layer = await readLayer(localDisk.chunks(file), new Budget(file.size, work.signal));
    if (layer.facts.size === 0) throw new UserError('it is a tar with no image manifest and no installed packages');
    images.push({ name: undefined, layers: [layer] });
  }
  const fileName = basename(source.locator).replace(/\.(?:tar|tgz)\b.*$/, '');
  const contents = images.map((image, at) =>
    contentsOf(image, image.name ?? fileName, images.length > 1 ? `${at + 1}/` : ''),
  );
  const layers = new Set(images.flatMap((image) => image.layers));
  const covered = {
    'image layers': layers.size,
    'installed packages': contents.reduce((sum, { read }) => sum + read, 0),
  };
  const applications = contents.flatMap((found) => found.applications);
  return reportOf(
    source,
    applications,
    contents.flatMap((found) => found.problems),
    covered,
  );
}

/** An application with no name of its own goes by the image's. */
function contentsOf(image: Image, name: string, prefix: string): ReturnType<typeof groupFacts> & { read: number } {
  const facts = flatten(image.layers);
  const { applications, problems } = groupFacts(facts);
  const withSdks = applications.filter(({ sdks }) => sdks.length > 0);
  const named = withSdks.map((application) => ({
    ...application,
    id: prefix + application.id,
    name: application.published?.package ?? (withSdks.length > 1 ? `${name} (${application.id})` : name),
  }));
  return { applications: named, problems, read: facts.size };
}
