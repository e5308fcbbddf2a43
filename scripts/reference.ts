// The reference pages, made from what the code holds. `npm run docs` writes them, and a test fails if they are stale.
import type { Command } from 'commander';
import { createProgram } from '../cli/program.ts';
import { clientChecks } from '../knowledge/checks/client.ts';
import { scenarioChecks } from '../knowledge/checks/scenarios.ts';
import { serverChecks } from '../knowledge/checks/server.ts';
import type { CheckInfo } from '../model/check.ts';

const notice = '<!-- Written by `npm run docs`. Change the code, not this page. -->';

function helpOf(command: Command): string {
  let text = '';
  command
    .configureHelp({ helpWidth: 110 })
    .configureOutput({ writeOut: (part) => (text += part), getOutHasColors: () => false });
  command.outputHelp();
  return `\`\`\`text\n${text.trim()}\n\`\`\``;
}

export function commandsPage(): string {
  const program = createProgram();
  const commands = program.commands.map((command) => `## ${command.name()}\n\n${helpOf(command)}`);
  return `${[notice, '# Commands', helpOf(program), ...commands].join('\n\n')}\n`;
}

function checkTable(title: string, checks: readonly CheckInfo[]): string {
  const cell = (text: string): string => text.replace(/[|<*]/g, '\\$&');
  const rows = checks.map(
    ({ id, level, expected, fix, spec }) => `| [\`${id}\`](${spec}) | ${level} | ${cell(expected)} | ${cell(fix)} |`,
  );
  return [`## ${title}\n`, '| Id | Level | Passes when | Fix |', '|---|---|---|---|', ...rows].join('\n');
}

export function checksPage(): string {
  return `${[
    notice,
    '# Checks',
    "MUST and SHOULD are the specification's levels, and PRACTICE is this product's. Each id links to its part of the specification.",
    checkTable('Of a server, by `probe`', serverChecks),
    checkTable("Of a server's own tools, by `verify`", scenarioChecks),
    checkTable('Of a client, by `test-client` and `tap`', clientChecks),
  ].join('\n\n')}\n`;
}
