import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { entryFile } from '../../demo/entry-file.ts';
import { cliUser } from '../support/cli.ts';
import { folderWith, writeFiles } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { inFolder, npmProject, v1Client } from '../support/projects.ts';

const [, recipe] = /```sh\n([^`]*)```/.exec(readFileSync(join(import.meta.dirname, '../../docs/install.md'), 'utf8'));

function runRecipe(repository) {
  const bin = folderWith();
  symlinkSync(entryFile('cli'), join(bin, 'mcp-estate'));
  const { env } = cliUser({ PATH: `${bin}${delimiter}${process.env.PATH}`, TMPDIR: folderWith() });
  return new Promise((resolve) => {
    execFile('sh', ['-c', recipe], { cwd: repository, env }, (error, stdout) =>
      resolve({ code: error?.code ?? 0, stdout }),
    );
  });
}

test.skipIf(process.platform === 'win32')(
  "the manual's CI recipe fails on a closed gate, and passes on an open one",
  async () => {
    const source =
      "import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';\nexport default createMcpHandler(() => new McpServer({ name: 'quotes', version: '1' }));\n";
    const repository = folderWith({
      ...inFolder('server', npmProject('quotes', { '@modelcontextprotocol/server': '2.6.0' }, { 'index.ts': source })),
      ...inFolder('desk', v1Client('desk')),
    });
    const date = new Date().toISOString().slice(0, 10);
    const attested = (criterion) => ({
      server: 'quotes',
      criterion,
      date,
      by: 'Platform',
      note: 'Reviewed',
      link: 'https://wiki.example.com/review',
    });
    const describe = ({ url }) =>
      writeFiles(repository, {
        'estate.yaml': {
          servers: [{ name: 'quotes', url, repository: './server', owner: 'Market data' }],
          clients: [{ name: 'desk', repository: './desk', uses: ['quotes'] }],
          attestations: ['handles', 'flows', 'retries', 'cache', 'traces', 'rollback'].map(attested),
        },
      });

    describe(await serverFor('dual'));
    expect(await runRecipe(repository)).toMatchObject({ code: 0 });

    // The same change that drops legacy breaks the v1 client, and no attestation can outvote that.
    describe(await serverFor('modern'));
    expect(await runRecipe(repository)).toMatchObject({ code: 1, stdout: expect.stringMatching(/closed.*pairings/) });
    expect(readFileSync(join(repository, 'gates.xml'), 'utf8')).toContain('<failure');
  },
);
