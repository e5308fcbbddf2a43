import { homedir } from 'node:os';
import { isDeepStrictEqual, parseEnv } from 'node:util';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { fileCause, UserError } from '../../model/errors.ts';
import type { ConfigEntry, Source } from '../../model/scan.ts';
import { openFolder } from '../files/folder.ts';
import { readTextFile } from '../files/read-file.ts';
import { machineDefinitions } from '../machine/machine-configs.ts';
import { withMachine } from '../machine/open-machine.ts';
import { redactText } from '../secrets/redact.ts';
import { endpointOf, seeThrough } from './config-entry.ts';
import { ConfigReader } from './config-reader.ts';
import type { Definition } from './definitions.ts';
import { configReaderOn, machineOf, projectDefinitions } from './project-configs.ts';

/**
 * Reads the real entry from its config again: for a bridge, the server behind it. Paths and `envFile` are applied, and
 * variables are left as `${env:NAME}`. The result holds secrets.
 */
export async function readLiveEntry(source: Source, entry: ConfigEntry): Promise<LiveEndpoint> {
  const subject = `The entry "${entry.name}" in ${entry.file}`;
  const [reader, definitions] = await readAgain(source, entry.file, subject);
  const problem = reader.problems.find(({ file }) => file === entry.file);
  if (problem) throw new UserError(`${subject} cannot be read: ${problem.reason}.`);
  const definition = definitions.find(
    ({ host, file, pointer }) =>
      host === entry.host &&
      file === entry.file &&
      isDeepStrictEqual(
        pointer.map((key) => redactText(key)),
        entry.pointer,
      ),
  );
  if (!definition) throw new UserError(`${subject} is gone; scan again.`);
  const seen = seeThrough(definition);
  if (!isDeepStrictEqual(endpointOf(definition, seen, machineOf(source)), entry.endpoint)) {
    throw new UserError(`${subject} has changed since it was scanned; scan again.`);
  }
  if (definition.hasHelper) {
    throw new UserError(
      `${subject} gets its headers from a helper command, which is never run; probe it with --header.`,
    );
  }
  const input = /\$\{(?:input|file|command|config|workspaceFolder)\b[^}]*\}/.exec(JSON.stringify(seen.server))?.[0];
  if (input) throw new UserError(`${subject} needs ${input}, which only its host application can supply.`);
  if (!definition.envFile || 'url' in seen.server) return seen.server;
  return { ...seen.server, env: { ...readEnvFile(definition.envFile, source, subject), ...seen.server.env } };
}

async function readAgain(source: Source, file: string, subject: string): Promise<[ConfigReader, Definition[]]> {
  if (source.kind === 'folder') {
    const reader = configReaderOn(openFolder(source.locator));
    return [reader, await projectDefinitions(file, reader, source)];
  }
  if (source.kind !== 'home' && source.kind !== 'this-machine') {
    throw new UserError(`${subject} is not on this machine's disk, so its secrets cannot be read here.`);
  }
  return withMachine(source, undefined, async (machine) => {
    const reader = new ConfigReader((path) => machine.text(path));
    return [reader, await machineDefinitions(machine, reader)];
  });
}

function readEnvFile(file: string, source: Source, subject: string): Record<string, string> {
  try {
    const path = file.replace(/^(?:~|\$\{env:HOME\})(?=\/)/, () =>
      source.kind === 'home' ? source.locator : homedir(),
    );
    return { ...parseEnv(readTextFile(path)) } as Record<string, string>;
  } catch (error) {
    throw new UserError(`${subject} needs ${file}: ${fileCause(error)}.`);
  }
}
