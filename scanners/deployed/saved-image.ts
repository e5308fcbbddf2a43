import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../../model/errors.ts';
import { parseJsonc } from '../files/jsonc.ts';
import { decodeText } from '../files/text.ts';
import { listAt, textAt, textsAt } from '../files/values.ts';
import { type Budget, cleanPath, eachEntry, isArchive, tarHeaderSize } from './archive.ts';
import { peek } from './binary.ts';
import { type Layer, readLayer } from './layer.ts';

export interface Image {
  /** Without its tag or digest. */
  name: string | undefined;
  layers: Layer[];
}

interface Listed {
  name: string | undefined;
  layers: string[];
}

const largestManifest = 1 << 20;
const deepestIndex = 4;

/** Reads `docker save` and OCI archives in one pass, since the manifest may come last. Empty for any other tar. */
export async function readSavedImages(chunks: AsyncIterable<Buffer>, budget: Budget): Promise<Image[]> {
  const layers = new Map<string, Layer>();
  const documents = new Map<string, Buffer>();
  const links = new Map<string, string>();

  async function readPart(path: string, size: number, part: AsyncIterable<Buffer>): Promise<void> {
    const [start, all] = await peek(part, tarHeaderSize);
    if (isArchive(start)) layers.set(path, await readLayer(all, budget));
    else if (start.every((byte) => byte === 0)) layers.set(path, { facts: new Map(), hides: new Set() });
    else if (size <= largestManifest) documents.set(path, await buffer(all));
  }

  await eachEntry(chunks, budget, (path, entry) => {
    if (entry.type === 'SymbolicLink')
      links.set(path, cleanPath(posix.join(posix.dirname(path), entry.linkpath ?? '')));
    if (entry.type === 'Link') links.set(path, cleanPath(entry.linkpath ?? ''));
    const isPart = /^(?:blobs\/\w+\/[^/]+|[^/]+\/layer\.tar|[^/]+\.(?:tar|tar\.gz|tgz)|(?:manifest|index)\.json)$/.test(
      path,
    );
    return isPart && entry.size > 0 ? readPart(path, entry.size, entry) : undefined;
  });

  const read = (path: string): unknown =>
    documents.has(path) ? parseJsonc(decodeText(documents.get(path) as Buffer)) : undefined;
  const layerAt = (path: string): Layer => {
    const layer = layers.get(links.get(path) ?? path);
    if (!layer) throw new UserError('a layer that its manifest names is missing or is no tar');
    return layer;
  };
  const fromDocker = listAt(read('manifest.json'))
    .map((image) => ({ name: textsAt(image, 'RepoTags')[0], layers: textsAt(image, 'Layers') }))
    .filter((image) => image.layers.length > 0);
  const listed = fromDocker.length > 0 ? fromDocker : fromOciIndex(read);
  return listed.map(({ name, layers: paths }) => ({
    name: name?.replace(/(?::[^/]*)?(?:@.*)?$/, '').replace(/^docker\.io\/(?:library\/)?/, ''),
    layers: paths.map((path) => layerAt(cleanPath(path))),
  }));
}

function blobPath(descriptor: unknown): string {
  return `blobs/${textAt(descriptor, 'digest')?.replace(':', '/')}`;
}

function fromOciIndex(read: (path: string) => unknown): Listed[] {
  const seen = new Set<string>();
  /** Of an image built for several processors, the first one that was saved. Attestations are no images. */
  function layersOf(descriptor: unknown, depth: number): string[] {
    const path = blobPath(descriptor);
    if (depth > deepestIndex || seen.has(path) || textAt(descriptor, 'platform', 'os') === 'unknown') return [];
    seen.add(path);
    const document = read(path);
    const layers = listAt(document, 'layers').filter((layer) => /tar/.test(textAt(layer, 'mediaType') ?? 'tar'));
    const inner = listAt(document, 'manifests').map((manifest) => layersOf(manifest, depth + 1));
    return inner.find((paths) => paths.length > 0) ?? layers.map(blobPath);
  }
  return listAt(read('index.json'), 'manifests').flatMap((descriptor) => {
    const named = (key: string): string | undefined => textAt(descriptor, 'annotations', key);
    // The second is often only a tag.
    const name =
      named('io.containerd.image.name') ?? named('org.opencontainers.image.ref.name')?.match(/.*[/:].*/)?.[0];
    const layers = layersOf(descriptor, 1);
    return layers.length > 0 ? [{ name, layers }] : [];
  });
}
