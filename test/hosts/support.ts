import { openFolder } from '../../scanners/files/folder.ts';
import { readProjectConfigs } from '../../scanners/hosts/project-configs.ts';
import { scanMachine } from '../../scanners/machine/scan-machine.ts';

export const work = { signal: new AbortController().signal, progress() {} };

export function sourceOf(kind, locator) {
  return { kind, locator, machine: kind === 'ssh' ? null : 'laptop' };
}

export function scanHome(folder) {
  return scanMachine(sourceOf('home', folder), work);
}

export function scanRepository(folder) {
  return readProjectConfigs(openFolder(folder), sourceOf('folder', folder));
}
