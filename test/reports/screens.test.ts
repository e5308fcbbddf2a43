import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { cliUser } from '../support/cli.ts';

const file = (text) => ({ name: 'servers.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

browserTest(
  'a spreadsheet is mapped, previewed and imported, then reported on and downloaded',
  async () => {
    const { page } = await openDashboard(cliUser(), '/reports');
    await page.getByText('The register is empty').first().waitFor();
    await screenshot(page, 'reports-empty');

    await page.getByRole('link', { name: 'Import a spreadsheet' }).click();
    const chooser = page.getByLabel('Spreadsheet', { exact: true });
    await chooser.setInputFiles(file('Name,URL\n"never closed'));
    await page.getByRole('alert').getByText('servers.csv, row 2: it has a quote that is never closed.').waitFor();
    await chooser.setInputFiles(
      file(
        'Dienst;URL;Team;Ticket\n<b>quotes</b>;https://q.example/mcp;Markets;T-1\nledger;https://l.example/mcp;Finance;\n',
      ),
    );
    await page.getByRole('alert').getByText('needs a header with a Name').waitFor();
    await page.getByLabel('Dienst', { exact: true }).selectOption('Name');
    await page.getByText('2 components added, 0 updated and 0 unchanged. Columns not used: Ticket.').waitFor();
    await expectAccessible(page);
    await screenshot(page, 'spreadsheet-import');
    await page.getByRole('button', { name: 'Import spreadsheet' }).click();
    await page.getByText('Spreadsheet imported').waitFor();

    await page.getByRole('link', { name: 'Reports' }).click();
    await page.getByText('This covers 2 servers').waitFor();
    await page.getByLabel('Owner', { exact: true }).selectOption('Markets');
    await page.getByText('This covers 1 server').waitFor();
    expect(page.url()).toContain('owner=Markets');
    await expectAccessible(page);

    await page.getByRole('radio', { name: '.csv' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Export CSV' }).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^mcp-estate-\d{4}-\d\d-\d\d\.csv$/);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(
      /^Name,Kind,URL,Environment,Owner,Era,.*\n<b>quotes<\/b>,server,.*\n$/,
    );

    await page.getByLabel('As of').fill('2020-01-01');
    await page.getByRole('alert').getByText('No owner is named "Markets" as of 2020-01-01').waitFor();
  },
  90_000,
);
