import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ConfigEntry } from '../../model/scan.ts';
import { scanHome, scanRepository } from './support.ts';

const cases = join(import.meta.dirname, '../fixtures/hosts');
const fields = ['host', 'name', 'transport', 'url', 'package', 'version', 'enabled'];
const rows = (servers) => servers.map((server) => JSON.stringify(server, fields)).sort();

test.each(readdirSync(cases).filter((name) => !name.startsWith('.')))('%s', async (name) => {
  const expected = JSON.parse(readFileSync(join(cases, name, 'expected.json'), 'utf8'));
  const input = join(cases, name, 'input');
  const report = await (expected.kind === 'home' ? scanHome : scanRepository)(input);

  expect(rows(report.servers)).toEqual(rows(expected.servers));
  expect(report.problems.map(({ file }) => file)).toEqual(expected.problems);
  expect(JSON.stringify(report)).not.toMatch(/canary/i);
  for (const server of report.servers) {
    expect(ConfigEntry.parse(server)).toEqual(server);
    expect(readFileSync(join(input, server.file), 'utf8').split('\n')[server.line - 1]).toContain(server.name);
  }
});
