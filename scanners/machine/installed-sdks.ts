import { posix } from 'node:path';
import { programFolders } from '../../knowledge/hosts-installs.ts';
import { canonicalName } from '../../knowledge/sdks.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { asSdk } from '../deployed/application.ts';
import { readBinary } from '../deployed/binary.ts';
import { readDotnetDependencies } from '../deployed/dotnet.ts';
import type { Seen } from '../hosts/config-entry.ts';
import type { Launch } from '../hosts/launchers.ts';
import type { Fetched } from '../hosts/package-spec.ts';
import { ancestors, programName } from '../hosts/paths.ts';
import { bestCopies } from './best-copies.ts';
import { type Machine, once } from './machine.ts';
import { NodePackages } from './node-packages.ts';
import { PythonPackages } from './python-packages.ts';

const nodeRunners = /^(?:node|tsx|ts-node|bunx?|deno|np[mx]|pnp[mx]|yarn)$/;
const pythonProjects = /^(?:uv|poetry|pdm|pipenv)$/;
const largestShim = 8192;

/** Finds the SDKs behind a command, where they are on disk. Nothing is run, and nothing is guessed. */
export class InstalledSdks {
  private readonly node: NodePackages;
  private readonly python: PythonPackages;
  private readonly programs = new Map<string, Promise<SdkVersion[]>>();
  private programFolders: Promise<string[]> | undefined;

  constructor(private readonly machine: Machine) {
    this.node = new NodePackages(machine);
    this.python = new PythonPackages(machine);
  }

  async behind({ launch, folder }: Seen): Promise<SdkVersion[]> {
    const found = launch ? await this.find(launch, folder && this.machine.locate(folder)) : [];
    return uniqueBy(withBeside(found, launch?.beside ?? []), (sdk) => `${sdk.package} ${sdk.version}`);
  }

  private async find(launch: Launch, folder: string | null): Promise<SdkVersion[]> {
    if (launch.package && launch.registry === 'npm') return this.node.behindLauncher(launch, folder);
    if (launch.package && launch.registry === 'pypi') return this.python.behindLauncher(launch);
    if (launch.registry) return [];
    const runner = programName(launch.program);
    const code = launch.code === undefined ? null : this.machine.locate(launch.code, folder);
    if (nodeRunners.test(runner)) return code ? this.node.behindCode(await this.real(code)) : [];
    if (pythonProjects.test(runner)) return code ? this.inNearestEnvironment(code) : [];
    if (/^(?:javaw?|dotnet)$/.test(runner)) return code ? this.inProgram(code) : [];
    if (/[\\/]/.test(launch.program)) {
      const program = this.machine.locate(launch.program, folder);
      return program ? this.inProgram(program) : [];
    }
    // Which of a machine's Pythons a bare `python` is depends on a PATH that only the host knows.
    return launch.code === undefined && !/^(?:py|python[\d.]*|docker|podman|ssh)$/.test(runner)
      ? this.onPath(launch.program)
      : [];
  }

  private async real(path: string): Promise<string> {
    return (await this.machine.stat(path))?.realPath ?? path;
  }

  private async inNearestEnvironment(code: string): Promise<SdkVersion[]> {
    // A script that lists its own dependencies runs apart from its project.
    if (code.endsWith('.py') && /^# \/\/\/ script\s*$/m.test((await this.machine.text(code)) ?? '')) return [];
    const found = await Promise.all(
      ancestors(code).map((folder) => this.python.inEnvironment(posix.join(folder, '.venv'))),
    );
    return found.find(Boolean) ?? [];
  }

  private async onPath(name: string): Promise<SdkVersion[]> {
    this.programFolders ??= this.machine.find(programFolders);
    const paths = (await this.programFolders).flatMap((folder) =>
      ['', '.exe'].map((ending) => `${folder}/${name}${ending}`),
    );
    return (await Promise.all(paths.map((path) => this.inProgram(this.machine.absolute(path))))).flat();
  }

  private inProgram(path: string): Promise<SdkVersion[]> {
    return once(this.programs, path, async () => {
      const environmentOf = (program: string): string | undefined =>
        /^(.*)\/(?:bin|Scripts)\/[^/]+$/.exec(program)?.[1];
      // An environment's interpreter is a link to a Python elsewhere, so it is not followed.
      if (/^python/.test(programName(path)))
        return (await this.python.inEnvironment(environmentOf(path) ?? path)) ?? [];
      const file = await this.machine.stat(path);
      if (file?.kind !== 'file') return [];
      const { realPath } = file;
      if (/\/node_modules\/|\.[cm]?js$/.test(realPath)) return this.node.behindCode(realPath);
      const shim = file.size <= largestShim ? ((await this.machine.text(realPath)) ?? '') : '';
      const script = /\$basedir\/([^"]*node_modules\/[^"]+)"/.exec(shim)?.[1];
      if (script) return this.node.behindCode(await this.real(posix.join(posix.dirname(realPath), script)));
      const environment = environmentOf(realPath);
      if (environment && (await this.machine.stat(`${environment}/pyvenv.cfg`))) {
        return (await this.python.inEnvironment(environment)) ?? [];
      }
      const dependencies = await this.machine.text(`${realPath.replace(/\.(?:dll|exe)$/i, '')}.deps.json`);
      if (dependencies) return readDotnetDependencies(dependencies).sdks;
      return (await readBinary(realPath, file.size, this.machine.chunks(file)))?.sdks ?? [];
    });
  }
}

/** `uv run --with mcp==2.0.0` runs that version, whatever the environment holds. */
function withBeside(installed: SdkVersion[], beside: Fetched[]): SdkVersion[] {
  return beside.reduce((found, wanted) => {
    const name = canonicalName('pypi', wanted.package ?? '');
    const fitting = bestCopies('pypi', wanted, [found.filter((sdk) => sdk.package === name)]);
    const asked = asSdk('pypi', name, wanted.version).map((sdk) => ({ ...sdk, range: wanted.range ?? null }));
    return [...found.filter((sdk) => sdk.package !== name), ...(fitting.length > 0 ? fitting : asked)];
  }, installed);
}
