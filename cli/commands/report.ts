import type { Command } from 'commander';
import { lazily } from '../action.ts';

const help = `
Formats:
  .pdf .html   the audit report          .cdx.json   CycloneDX
  .xlsx        a sheet for each table    .sarif      SARIF, for code review
  .csv         the register              .xml        JUnit, for pipelines
  .json        the whole result          .zip        the evidence pack
  .md          a status update or, with --owner, a to-do list

Examples:
  mcp-estate export audit.pdf --as-of 2026-12-31 --environment production
  mcp-estate export status.md --since 2026-12-01`;

export function addReportCommands(program: Command): void {
  program
    .command('export')
    .description('write a report; the extension picks the format')
    .argument('<file>', 'the file to write')
    .option('--as-of <date>', 'as things stood at the end of that day, in UTC')
    .option('--since <date>', 'add what was fixed, new and waived since that day')
    .option('--environment <name>', 'only that environment')
    .option('--owner <name>', "only that owner's components, pairings and deprecations")
    .option('--slice <name>', 'only that rollout slice')
    .addHelpText('after', help)
    .action(lazily(() => import('../actions/export.ts')));
}
