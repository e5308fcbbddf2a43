import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'vitest';

export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `test`, skipped with a reason where something it needs is missing. Under .ci/run it fails instead. */
export function testNeeding(what, found) {
  if (found) return test;
  return (name) =>
    test(name, ({ skip }) => {
      if (process.env.MCP_ESTATE_NO_SKIPS) throw new Error(`${what} is missing`);
      skip(`needs ${what}`);
    });
}
