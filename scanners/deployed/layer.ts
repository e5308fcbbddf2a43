import { posix } from 'node:path';
import type { ReadEntry } from 'tar/read-entry';
import { fileCause } from '../../model/errors.ts';
import { ancestors } from '../hosts/paths.ts';
import { type Budget, cleanPath, eachEntry } from './archive.ts';
import { type Fact, readFact } from './facts.ts';

/** What one layer adds, and what it hides of the layers below. */
export interface Layer {
  facts: Map<string, Fact>;
  /** Paths that it replaces or deletes, with all that was under them. */
  hides: Set<string>;
}

export async function readLayer(chunks: AsyncIterable<Buffer>, budget: Budget): Promise<Layer> {
  const layer: Layer = { facts: new Map(), hides: new Set() };
  const keep = (path: string, fact: Fact | undefined): void => void (fact && layer.facts.set(path, fact));
  await eachEntry(chunks, budget, (path: string, entry: ReadEntry) => {
    if (entry.type === 'Directory') return undefined;
    // The OCI image specification, "Whiteouts": `.wh.NAME` deletes NAME, and `.wh..wh..opq` empties its folder.
    layer.hides.add(path.replace(/(?:^|\/)\.wh\.\.wh\.\.opq$/, '').replace(/(?<=^|\/)\.wh\.(?=[^/]*$)/, ''));
    if (posix.basename(path).startsWith('.wh.') || entry.type === 'SymbolicLink') return undefined;
    const linked = entry.type === 'Link' ? layer.facts.get(cleanPath(entry.linkpath ?? '')) : undefined;
    if (linked) return void keep(path, linked);
    return readFact(path, entry)?.then(
      (fact) => keep(path, fact),
      (error) => keep(path, { kind: 'problem', reason: fileCause(error) }),
    );
  });
  return layer;
}

/** What a container would see. Layers come lowest first. */
export function flatten(layers: Layer[]): Map<string, Fact> {
  const visible = new Map<string, Fact>();
  for (const { facts, hides } of layers) {
    for (const path of visible.keys()) {
      if (hides.has('') || ancestors(path).some((above) => hides.has(above))) visible.delete(path);
    }
    for (const [path, fact] of facts) visible.set(path, fact);
  }
  return visible;
}
