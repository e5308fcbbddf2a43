import { fileCause } from '../../model/errors.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import type { ConfigEntry, Problem, ScanReport, Source } from '../../model/scan.ts';
import type { Work } from '../../model/vocabulary.ts';
import { seeThrough, toConfigEntry } from '../hosts/config-entry.ts';
import { ConfigReader } from '../hosts/config-reader.ts';
import { machineOf } from '../hosts/project-configs.ts';
import { installedHosts } from './installed-hosts.ts';
import { InstalledSdks } from './installed-sdks.ts';
import type { Machine } from './machine.ts';
import { findOwnConfigs, machineDefinitions } from './machine-configs.ts';
import { withMachine } from './open-machine.ts';

/** Scans a home folder, this machine or an SSH host: its host applications, and the servers that they are set up with. */
export function scanMachine(source: Source, work: Work): Promise<ScanReport> {
  work.progress({ message: `Reading host configs of ${source.locator}` });
  return withMachine(source, work.signal, async (machine) => {
    const reader = new ConfigReader((file) => machine.text(file));
    const [servers, hosts] = await Promise.all([
      serversOn(machine, reader, machineOf(source)),
      // `~/.mcp.json` is no sign of Visual Studio, since other hosts read it too.
      findOwnConfigs(machine, reader).then((configs) =>
        installedHosts(
          machine,
          configs.filter(({ file }) => file !== '.mcp.json'),
        ),
      ),
    ]);
    work.signal.throwIfAborted();
    const [problems, warnings] = [inOrder(reader.problems), inOrder(reader.warnings)];
    return {
      source,
      units: [],
      sdks: [],
      usages: [],
      signals: [],
      servers,
      hosts,
      problems,
      warnings,
      covered: reader.covered,
    };
  });
}

async function serversOn(machine: Machine, reader: ConfigReader, name: string): Promise<ConfigEntry[]> {
  const installed = new InstalledSdks(machine);
  const entries = (await machineDefinitions(machine, reader)).map(async (definition) => {
    const seen = seeThrough(definition);
    const entry = toConfigEntry(definition, name, seen);
    const sdks = await installed.behind(seen).catch((error) => {
      reader.warnings.push({
        file: entry.file,
        reason: `what "${entry.name}" runs could not be read: ${fileCause(error)}`,
      });
      return [];
    });
    return { ...entry, sdks };
  });
  return (await Promise.all(entries)).sort((left, right) => compareText(left.file, right.file));
}

function inOrder(problems: Problem[]): Problem[] {
  const keyOf = ({ file, reason }: Problem): string => `${file} ${reason}`;
  return uniqueBy(problems, keyOf).sort((left, right) => compareText(keyOf(left), keyOf(right)));
}
