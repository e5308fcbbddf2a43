import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { globalNodeModules, npxCaches } from '../../knowledge/hosts-installs.ts';
import { findSdk, sdks } from '../../knowledge/sdks.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { parseJsonc } from '../files/jsonc.ts';
import { recordAt, textAt } from '../files/values.ts';
import type { Launch } from '../hosts/launchers.ts';
import { ancestors } from '../hosts/paths.ts';
import { bestCopies } from './best-copies.ts';
import { type Machine, once } from './machine.ts';

interface Package {
  folder: string;
  version: string | null;
  manifest: unknown;
}

const sdkNames = sdks.flatMap((sdk) => (sdk.ecosystem === 'npm' ? sdk.names : []));

/** Finds the SDKs that Node would load, by Node's own rules and without running it. */
export class NodePackages {
  private readonly packages = new Map<string, Promise<Package | undefined>>();
  private readonly folders = new Map<string, Promise<string[]>>();

  constructor(private readonly machine: Machine) {}

  /** npx takes the project's copy, then a global one, then its cache. With a tag it asks the registry. */
  async behindLauncher(launch: Launch, folder: string | null): Promise<SdkVersion[]> {
    const name = launch.package ?? '';
    const copiesIn = async (folders: string[]): Promise<Package[]> =>
      (await Promise.all(folders.map((modules) => this.at(`${modules}/${name}`)))).filter(
        (found) => found !== undefined,
      );
    const [caches = [], globals = []] = await Promise.all(
      [npxCaches, globalNodeModules].map((globs) => once(this.folders, globs.join(), () => this.machine.find(globs))),
    );
    const spec = launch.range ? `${name}@${launch.range}` : name;
    const cacheName = createHash('sha512').update(spec).digest('hex').slice(0, 16);
    const inProject = folder ? await this.resolve(folder, name) : undefined;
    const installed = launch.range === 'latest' ? [] : [inProject ? [inProject] : [], await copiesIn(globals)];
    const cached = [await copiesIn(caches.filter((cache) => cache.includes(cacheName))), await copiesIn(caches)];
    const copies = bestCopies('npm', launch, [...installed, ...cached]);
    return (await Promise.all(copies.map((copy) => this.sdksOf(copy)))).flat();
  }

  /** For a file or folder, the SDKs of the package that it is part of. */
  async behindCode(path: string): Promise<SdkVersion[]> {
    const around = await Promise.all(ancestors(path).map((folder) => this.at(folder)));
    // A `dist/package.json` that only sets the module type is not the package.
    const owner = around.find((found) => textAt(found?.manifest, 'name') || found?.version || hasDependencies(found));
    return owner ? this.sdksOf(owner) : [];
  }

  private async sdksOf(owner: Package): Promise<SdkVersion[]> {
    const found: SdkVersion[] = [];
    const add = (name: string, { version }: Package, range: string | null, direct: boolean): void => {
      if (version) found.push({ ecosystem: 'npm', package: name, version, range, direct });
    };
    const own = textAt(owner.manifest, 'name') ?? '';
    if (findSdk('npm', own)) add(own, owner, null, true);
    const queue = [owner];
    for (const parent of queue) {
      const declared = Object.entries(dependenciesOf(parent)).filter(([name]) => findSdk('npm', name));
      const copies = await Promise.all(declared.map(([name]) => this.resolve(parent.folder, name)));
      declared.forEach(([name, range], at) => {
        const copy = copies[at];
        if (!copy || queue.some(({ folder }) => folder === copy.folder)) return;
        add(name, copy, typeof range === 'string' && !range.includes(':') ? range : null, parent === owner);
        queue.push(copy);
      });
    }
    if (found.length > 0) return found;
    // It may reach an SDK through a package that is not known here. Its own tree and an npx cache hold nothing else.
    const modules = /^.*\/_npx\/[^/]+\/node_modules/.exec(owner.folder)?.[0] ?? `${owner.folder}/node_modules`;
    const copies = await Promise.all(sdkNames.map((name) => this.at(`${modules}/${name}`)));
    sdkNames.forEach((name, at) => void (copies[at] && add(name, copies[at], null, false)));
    return found;
  }

  private async resolve(from: string, name: string): Promise<Package | undefined> {
    return (await Promise.all(ancestors(from).map((folder) => this.at(posix.join(folder, 'node_modules', name))))).find(
      Boolean,
    );
  }

  private at(path: string): Promise<Package | undefined> {
    return once(this.packages, path, async () => {
      const file = await this.machine.stat(`${path}/package.json`);
      if (!file) return undefined;
      const manifest = parseJsonc((await this.machine.text(file.realPath)) ?? '');
      return { folder: posix.dirname(file.realPath), version: textAt(manifest, 'version') ?? null, manifest };
    });
  }
}

/** A published package's development dependencies are not installed: a copy nearby would be someone else's. */
function dependenciesOf({ folder, manifest }: Package): Record<string, unknown> {
  const kinds = ['peerDependencies', 'optionalDependencies', 'dependencies'];
  if (!folder.includes('/node_modules/')) kinds.unshift('devDependencies');
  return Object.assign({}, ...kinds.map((kind) => recordAt(manifest, kind)));
}

function hasDependencies(found: Package | undefined): boolean {
  return found !== undefined && Object.keys(dependenciesOf(found)).length > 0;
}
