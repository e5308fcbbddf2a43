import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { entryFile } from '../../demo/entry-file.ts';
import type { Wrapper } from '../../model/decision.ts';
import type { Work } from '../../model/vocabulary.ts';
import type { Projects } from '../manifests/projects.ts';
import { type ListedFolder, treeFilesOf } from './tree-files.ts';

export interface ManifestOrder {
  listed: ListedFolder;
  wrappers: readonly Wrapper[];
}

/** Below this, starting a thread costs more than it saves. */
const filesWorthAThread = 3000;

export async function readManifestsHere({ listed, wrappers }: ManifestOrder, work: Work): Promise<Projects> {
  const { readProjects } = await import('../manifests/read-projects.ts');
  return readProjects(treeFilesOf(listed), wrappers, work);
}

/** In a large folder, manifests are read on a second core while this one reads the source code. */
export async function readManifests(order: ManifestOrder, work: Work): Promise<Projects> {
  if (order.listed.paths.length < filesWorthAThread) return readManifestsHere(order, work);
  work.progress({ message: 'Reading manifests and source code' });
  const worker = new Worker(entryFile('manifests'), { workerData: order });
  try {
    const [projects] = await once(worker, 'message', { signal: work.signal });
    return projects;
  } finally {
    void worker.terminate();
  }
}
