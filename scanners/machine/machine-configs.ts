import { uniqueBy } from '../../model/lists.ts';
import { entriesAt } from '../files/values.ts';
import type { ConfigReader } from '../hosts/config-reader.ts';
import { type ConfigFile, type Definition, readDefinitions } from '../hosts/definitions.ts';
import { placesOf } from '../hosts/project-configs.ts';
import type { Machine } from './machine.ts';
import { pluginFinders } from './plugins.ts';

/** The user's and the administrator's configs. */
export async function findOwnConfigs(machine: Machine, reader: ConfigReader): Promise<ConfigFile[]> {
  const places = [...placesOf('user'), ...placesOf('system').map(({ host, glob }) => ({ host, glob: `/${glob}` }))];
  const found = places.map(async ({ host, glob }) =>
    (await machine.find([glob], reader.problems)).map((file) => ({ host, file })),
  );
  return (await Promise.all(found)).flat();
}

/** The configs of the projects that Claude Code has opened, and of the home folder taken as a project. */
async function findProjectConfigs(machine: Machine, reader: ConfigReader): Promise<ConfigFile[]> {
  const opened = entriesAt(await reader.data(machine.moved('.claude.json')), 'projects').map(([folder]) => folder);
  const places = placesOf('project');
  const found = [machine.home, ...opened].map(async (written) => {
    const folder = machine.locate(written);
    if (!folder) return [];
    const names = await machine.list(folder).catch((): string[] => []);
    const present = places.filter(({ glob }) => glob.startsWith('*') || names.includes(glob.split('/')[0] ?? ''));
    const project = { prefix: machine.label(folder).replace(/(?<=.)$/, '/'), folder: written };
    const configs = present.map(async ({ host, glob }) =>
      (await machine.findIn(folder, glob, reader.problems)).map((file) => ({ host, file, project })),
    );
    return (await Promise.all(configs)).flat();
  });
  return (await Promise.all(found)).flat();
}

export async function machineDefinitions(machine: Machine, reader: ConfigReader): Promise<Definition[]> {
  const finders = [findOwnConfigs, findProjectConfigs, ...pluginFinders];
  const configs = (await Promise.all(finders.map((find) => find(machine, reader)))).flat();
  const realPaths = await Promise.all(
    configs.map(async ({ file }) => (await machine.stat(file).catch(() => undefined))?.realPath ?? file),
  );
  // One file may be reached by several paths, and a plugin that is on anywhere is on.
  const keyed = configs.map((config, at) => ({ config, key: `${config.host} ${realPaths[at]}` }));
  keyed.sort((left, right) => Number(left.config.off ?? false) - Number(right.config.off ?? false));
  const distinct = uniqueBy(keyed, ({ key }) => key);
  return (await Promise.all(distinct.map(({ config }) => readDefinitions(config, reader, machine)))).flat();
}
