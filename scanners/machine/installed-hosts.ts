import { hostInstalls, type Install } from '../../knowledge/hosts-installs.ts';
import { compareVersions } from '../../knowledge/versions.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import type { InstalledHost } from '../../model/scan.ts';
import { type Machine, once } from './machine.ts';

function oldestFirst(left: InstalledHost, right: InstalledHost): number {
  return compareVersions('npm', left.version ?? '', right.version ?? '') || compareText(left.file, right.file);
}

/** Oldest first, so that whoever takes the first of a host assumes the least. `configured` have no version. */
export async function installedHosts(
  machine: Machine,
  configured: Omit<InstalledHost, 'version'>[],
): Promise<InstalledHost[]> {
  const texts = new Map<string, Promise<string | undefined>>();

  async function copiesOf(host: string, { globs, inText, inPath, lingers }: Install): Promise<InstalledHost[]> {
    const found = (await machine.find(globs)).map(async (file) => {
      const text = inText
        ? await once(texts, file, () => machine.text(file).catch(() => undefined))
        : (await machine.stat(file))?.realPath;
      const version = /^v?(\d[\w.+-]{0,40})$/.exec((inText ?? inPath)?.exec(text ?? '')?.[1] ?? '')?.[1];
      return version ? [{ host, version, file }] : [];
    });
    const copies = (await Promise.all(found)).flat().sort(oldestFirst);
    return lingers ? copies.slice(-1) : copies;
  }

  const perHost = Object.entries(hostInstalls).map(async ([host, ways]) => {
    const found = ways.map(async (way) => {
      const alternatives = await Promise.all([way].flat().map((install) => copiesOf(host, install)));
      return alternatives.find((copies) => copies.length > 0) ?? [];
    });
    const copies = uniqueBy((await Promise.all(found)).flat().sort(oldestFirst), ({ version }) => version);
    const config = configured.find((candidate) => candidate.host === host);
    return copies.length === 0 && config ? [{ host, version: null, file: config.file }] : copies;
  });
  return (await Promise.all(perHost)).flat();
}
