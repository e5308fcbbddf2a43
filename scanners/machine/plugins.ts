/** Servers that come with a host's plugins and extensions. */
import { posix } from 'node:path';
import { claudeDesktopFolders } from '../../knowledge/hosts-configs.ts';
import { isRecord } from '../../model/lists.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../files/values.ts';
import type { ConfigReader } from '../hosts/config-reader.ts';
import type { ConfigFile } from '../hosts/definitions.ts';
import { rewriteVariables } from '../hosts/variables.ts';
import type { Machine } from './machine.ts';

type Finder = (machine: Machine, reader: ConfigReader) => Promise<ConfigFile[]>;

/** Replaced versions linger in the cache and marketplaces are only catalogues, so the list of installs decides. */
const claudeCodePlugins: Finder = async (machine, reader) => {
  const folder = machine.moved('.claude/plugins');
  const installs = entriesAt(await reader.data(`${folder}/installed_plugins.json`), 'plugins').flatMap(([id, list]) =>
    listAt(list).map((install) => ({ id, install })),
  );
  const configs = installs.map(async ({ id, install }): Promise<ConfigFile[]> => {
    const [name, market] = id.split('@');
    const named = machine.locate(textAt(install, 'installPath') ?? '');
    const cached = `${folder}/cache/${market}/${name}/${textAt(install, 'version')}`;
    const root = (named && (await machine.findIn(named, '', reader.problems))[0]) || cached;
    const project = machine.locate(textAt(install, 'projectPath') ?? '');
    const folders = [machine.moved('.claude/'), ...(project ? [`${machine.label(project)}/.claude/`] : [])];
    const layers = await Promise.all(
      folders.flatMap((at) =>
        ['settings.json', 'settings.local.json'].map((file) => reader.data(posix.join(at, file))),
      ),
    );
    const switches = layers.map((layer) => valueAt(layer, 'enabledPlugins', id));
    const plugin = {
      host: 'claude-code',
      values: { CLAUDE_PLUGIN_ROOT: machine.absolute(root) },
      off: switches.findLast((value) => value !== undefined) === false,
    } as const;
    const manifest = `${root}/.claude-plugin/plugin.json`;
    const servers = valueAt(await reader.data(manifest), 'mcpServers');
    const files = ['.mcp.json', ...textsAt(servers).filter((path) => path.endsWith('.json'))];
    return [
      ...files.map((path) => ({ ...plugin, file: posix.join(root, path), mayBeBare: true })),
      ...(isRecord(servers) ? [{ ...plugin, file: manifest }] : []),
    ];
  });
  return (await Promise.all(configs)).flat();
};

const claudeDesktopExtensions: Finder = async (machine, reader) => {
  const globs = claudeDesktopFolders.map((folder) => `${folder}/Claude Extensions/*/manifest.json`);
  const configs = (await machine.find(globs, reader.problems)).map(async (file): Promise<ConfigFile> => {
    const root = posix.dirname(file);
    const id = posix.basename(root);
    const [manifest, settings] = await Promise.all([
      reader.data(file),
      reader.data(`${posix.dirname(root)} Settings/${id}.json`),
    ]);
    const { home } = machine;
    const paths = {
      HOME: home,
      DESKTOP: `${home}/Desktop`,
      DOCUMENTS: `${home}/Documents`,
      DOWNLOADS: `${home}/Downloads`,
    };
    // A sensitive setting stays a named input: as a bare argument, nothing else would mark it as a secret.
    const chosen = entriesAt(manifest, 'user_config').flatMap(([key, option]) => {
      const value = valueAt(settings, 'userConfig', key) ?? valueAt(option, 'default');
      if (value === undefined || valueAt(option, 'sensitive') === true) return [];
      return [[`user_config.${key}`, listAt(value).map((item) => rewriteVariables(String(item), [], paths))]];
    });
    return {
      host: 'claude-desktop',
      file,
      serversAt: [['server', 'mcp_config']],
      single: textAt(manifest, 'name') ?? id,
      values: { ...paths, __dirname: machine.absolute(root), ...Object.fromEntries(chosen) },
      off: valueAt(settings, 'isEnabled') === false,
    };
  });
  return Promise.all(configs);
};

const geminiExtensions: Finder = async (machine, reader) => {
  const files = await machine.find(['.gemini/extensions/*/gemini-extension.json'], reader.problems);
  const switches = await reader.data('.gemini/extensions/extension-enablement.json');
  const configs = files.map(async (file): Promise<ConfigFile> => {
    const rules = textsAt(switches, textAt(await reader.data(file), 'name') ?? '', 'overrides');
    // Rules name folders. One that switches it off for a single project leaves it in use.
    const coversHome = (rule: string): boolean => rule === '!/*' || machine.locate(rule.slice(1, -2)) === machine.home;
    const off = rules.every((rule) => rule.startsWith('!')) && rules.some(coversHome);
    return { host: 'gemini-cli', file, values: { extensionPath: machine.absolute(posix.dirname(file)) }, off };
  });
  return Promise.all(configs);
};

const codexPlugins: Finder = async (machine, reader) => {
  const files = await machine.find(['.codex/plugins/{*,*/*,*/*/*,cache/*/*/*}/.mcp.json'], reader.problems);
  const settings = files.length > 0 ? await reader.data(machine.moved('.codex/config.toml')) : undefined;
  return files.map((file) => {
    const [, market, name] = /\/plugins\/cache\/([^/]+)\/([^/]+)\//.exec(file) ?? [];
    const root = machine.absolute(posix.dirname(file));
    return {
      host: 'codex',
      file,
      project: { prefix: `${posix.dirname(file)}/`, folder: root },
      serversAt: [['mcpServers'], ['mcp_servers']],
      values: { PLUGIN_ROOT: root, CLAUDE_PLUGIN_ROOT: root },
      off: valueAt(settings, 'plugins', `${name}@${market}`, 'enabled') === false,
    };
  });
};

export const pluginFinders = [claudeCodePlugins, claudeDesktopExtensions, geminiExtensions, codexPlugins];
