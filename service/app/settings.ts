import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { dataFolder } from '../data-folder.ts';
import { writeWholeFile } from '../write-file.ts';

const Settings = z.object({
  /** Newest first. */
  recent: z.array(z.string()).catch([]),
  /** For each register, how many hours apart its audits are. This user's, since an audit connects from this machine. */
  schedules: z.record(z.string(), z.number().positive()).catch({}),
});
export type Settings = z.infer<typeof Settings>;

const settingsFile = (): string => join(dataFolder(), 'settings.json');

/** Nothing here is worth refusing to start for, so a missing or damaged file gives the defaults. */
export function readSettings(): Settings {
  try {
    return Settings.parse(JSON.parse(readFileSync(settingsFile(), 'utf8')));
  } catch {
    return Settings.parse({});
  }
}

export async function changeSettings(changes: Partial<Settings>): Promise<void> {
  mkdirSync(dataFolder(), { recursive: true });
  await writeWholeFile(settingsFile(), JSON.stringify({ ...readSettings(), ...changes }, null, 2));
}
