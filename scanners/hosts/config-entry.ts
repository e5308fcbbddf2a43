import type { Endpoint, LiveEndpoint } from '../../model/endpoint.ts';
import type { ConfigEntry } from '../../model/scan.ts';
import type { Transport } from '../../model/vocabulary.ts';
import { describeEndpoint } from '../secrets/describe-endpoint.ts';
import { redactCommand, redactText, redactUrl } from '../secrets/redact.ts';
import { type Bridge, bridgeOf } from './bridges.ts';
import type { Definition } from './definitions.ts';
import { type Launch, launchOf } from './launchers.ts';
import { fromFolder, resolvePath } from './paths.ts';

/** A definition with its launcher and bridge seen through. It holds real secrets. */
export interface Seen {
  launch?: Launch;
  bridge?: Bridge;
  server: LiveEndpoint;
  transport: Transport;
  /** Where the command runs, if that is known. */
  folder: string | null;
}

export function seeThrough({ live, transport }: Pick<Definition, 'live' | 'transport'>): Seen {
  if ('url' in live) return { server: live, transport, folder: null };
  const launch = launchOf(live.command);
  const bridge = bridgeOf(launch, live);
  const folder = launch.folder ? fromFolder(live.cwd, launch.folder) : (live.cwd ?? null);
  return { launch, bridge, folder, server: bridge?.target ?? live, transport: bridge?.transport ?? transport };
}

export function endpointOf({ envFile, hasHelper }: Definition, { server, transport }: Seen, machine: string): Endpoint {
  const endpoint = describeEndpoint(server, { machine, transport });
  const hidden = [...(envFile ? [`file:${envFile}`] : []), ...(hasHelper ? ['helper:headers'] : [])];
  if (hidden.length === 0) return endpoint;
  const key = envFile && endpoint.command ? `${endpoint.key} with ${envFile}` : endpoint.key;
  return { ...endpoint, key, masked: true, variables: [...endpoint.variables, ...hidden] };
}

/** The one place where a definition loses its secrets. */
export function toConfigEntry(definition: Definition, machine: string, seen = seeThrough(definition)): ConfigEntry {
  const { host, name, transport, enabled, file, line, pointer, optIn, written } = definition;
  const { launch, bridge, server, folder } = seen;
  const asWritten = 'url' in server && bridge ? seeThrough({ live: written, transport }).server : written;
  const address = 'url' in asWritten ? asWritten : server;
  const endpoint = endpointOf(definition, seen, machine);
  // An unknown flag's value can be mistaken for the package or the script, so what is masked there is left out here.
  const shown = 'command' in definition.live ? redactCommand(definition.live.command).join(' ') : '';
  const ifShown = (text: string | null | undefined): string | null =>
    text && (text === '.' || shown.includes(text)) ? text : null;
  const code = bridge ? null : ifShown(launch?.code);
  return {
    host,
    name: redactText(name),
    transport,
    url: 'url' in address ? redactUrl(address.url) : null,
    package: ifShown(launch?.package) ?? bridge?.name ?? null,
    version: ifShown(launch?.version),
    enabled,
    file,
    line,
    pointer: pointer.map((key) => redactText(key)),
    registry: launch?.registry ?? bridge?.registry ?? null,
    unpinned: launch?.unpinned ?? false,
    script: code && resolvePath(folder, code),
    endpoint,
    bridged: Boolean(bridge),
    sdks: [],
    optIn,
  };
}
