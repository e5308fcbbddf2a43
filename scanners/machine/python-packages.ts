import { pythonCaches, pythonToolFolders } from '../../knowledge/hosts-installs.ts';
import { canonicalName } from '../../knowledge/sdks.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { type Distribution, distributionNamed, pythonSdks } from '../deployed/python.ts';
import type { Launch } from '../hosts/launchers.ts';
import { programName } from '../hosts/paths.ts';
import { bestCopies } from './best-copies.ts';
import { type Machine, once } from './machine.ts';

/** Reads Python environments by the names of their `.dist-info` folders. */
export class PythonPackages {
  private readonly environments = new Map<string, Promise<Distribution[][]>>();

  constructor(private readonly machine: Machine) {}

  /** uv takes an installed tool if it fits, and pipx only ever its cache. */
  async behindLauncher(launch: Launch): Promise<SdkVersion[]> {
    const name = canonicalName('pypi', launch.package ?? '');
    const tools = pythonToolFolders.map((folder) => `${folder}/${name}`);
    const cache = programName(launch.program) === 'pipx' ? pythonCaches.pipx : pythonCaches.uv;
    const order = cache === pythonCaches.pipx || launch.range === 'latest' ? [cache, tools] : [tools, cache];
    const places = order.map(async (globs) =>
      (await this.matching(globs)).flatMap((installed) =>
        installed.filter((found) => found.name === name).map(({ version }) => ({ version, installed })),
      ),
    );
    return bestCopies('pypi', launch, await Promise.all(places)).flatMap(({ installed }) => pythonSdks(installed));
  }

  /** Undefined where the folder is no environment. */
  async inEnvironment(folder: string): Promise<SdkVersion[] | undefined> {
    const installed = await this.distributionsIn(folder);
    return installed.length > 0 ? pythonSdks(installed) : undefined;
  }

  private matching(globs: string[]): Promise<Distribution[][]> {
    return once(this.environments, globs.join(), async () => {
      const folders = await this.machine.find(globs);
      return Promise.all(folders.map((folder) => this.distributionsIn(this.machine.absolute(folder))));
    });
  }

  private async distributionsIn(environment: string): Promise<Distribution[]> {
    const layouts = ['lib/python*/site-packages', 'Lib/site-packages'];
    const folders = (await Promise.all(layouts.map((glob) => this.machine.findIn(environment, glob)))).flat();
    const names = (await Promise.all(folders.map((folder) => this.machine.list(folder)))).flat();
    return names.flatMap((name) => distributionNamed(name) ?? []);
  }
}
