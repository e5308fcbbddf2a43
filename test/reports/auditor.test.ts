import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { browserTest, openDashboard } from '../support/browser.ts';
import { cliUser } from '../support/cli.ts';
import { desktopTest, launchDesktop } from '../support/desktop.ts';
import { folderWith } from '../support/files.ts';
import { v1Client } from '../support/projects.ts';
import { auditedEstate, secret } from './support.ts';

browserTest(
  'an auditor reports on a past day, sees what was not examined, and checks the evidence pack',
  async () => {
    const estate = await auditedEstate('2026-11-02');
    const { page } = await openDashboard({ ...estate, env: cliUser().env });
    const download = async (format) => {
      await page.getByRole('radio', { name: `.${format}` }).click();
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: `Export ${format.toUpperCase()}` }).click(),
      ]);
      expect(file.suggestedFilename()).toBe(`mcp-estate-2026-11-03.${format}`);
      return readFileSync(await file.path());
    };
    await page.getByRole('link', { name: 'Reports' }).click();
    await page.getByLabel('As of', { exact: true }).fill('2026-11-03');
    await page.getByLabel('Compare with').fill('2026-11-01');
    await page.getByRole('heading', { name: 'Changes since 2026-11-01' }).waitFor();
    await page.getByText(/This covers 3 servers and 1 client\. Of 3 pairings in use: 1 broken, 1 unknown/).waitFor();
    await page
      .getByRole('region', { name: /not examined/i })
      .getByRole('row', { name: /Behaviour on the wire.*vendor/ })
      .waitFor();

    await page.getByRole('cell', { name: 'desk breaks with quotes (staging)' }).waitFor();

    expect((await download('pdf')).toString('latin1', 0, 5)).toBe('%PDF-');
    const pack = await download('zip');
    const { SHA256SUMS, ...files } = unzipSync(pack);
    const text = (bytes) => Buffer.from(bytes).toString();
    expect(text(SHA256SUMS).trim().split('\n')).toEqual(
      Object.entries(files).map(([name, bytes]) => `${hash('sha256', bytes)}  ${name}`),
    );
    const exchanges = Object.keys(files).filter((name) => name.startsWith('exchanges/'));
    expect(exchanges.map((name) => text(files[name])).join()).toContain('server/discover');
    expect(text(files['tables/decisions.csv'])).toContain('Market data');
    expect(Object.values(files).map(text).join()).not.toContain(secret);

    estate.clock.set('2026-11-20');
    await estate.edit('vendor', { owner: 'Procurement', era: 'dual' });
    await estate.audit();
    expect(hash('sha256', await download('zip'))).toBe(hash('sha256', pack));
    await page.getByLabel('As of', { exact: true }).fill('2026-11-20');
    await page.getByRole('cell', { name: 'Procurement' }).first().waitFor();
  },
  120_000,
);

desktopTest(
  'the desktop app browses for a folder, and saves an export where its dialog says',
  async () => {
    const user = cliUser();
    const { page, inShell } = await launchDesktop(user);
    const [folder, file] = [folderWith(v1Client('desk-agent')), join(user.home, 'Prüfung 2027.csv')];
    // The person at the save dialog cancels the first time.
    await inShell(
      ({ dialog }, chosen) => {
        const answers = ['', chosen.file];
        globalThis.asked = [];
        dialog.showOpenDialog = async (...given) => {
          globalThis.asked.push(given.at(-1));
          return { canceled: false, filePaths: [chosen.folder] };
        };
        dialog.showSaveDialog = async (...given) => {
          globalThis.asked.push(given.at(-1));
          const filePath = answers.shift();
          return { canceled: !filePath, filePath };
        };
      },
      { folder, file },
    );
    await page
      .getByRole('button', { name: 'Scan a folder' })
      .or(page.getByRole('link', { name: 'Scan a folder' }))
      .first()
      .click();
    await page.getByRole('dialog').getByRole('button', { name: 'Browse' }).click();
    await expect
      .poll(() => page.getByRole('dialog').getByRole('textbox').inputValue(), { timeout: 20_000 })
      .toBe(folder);
    await page.getByRole('button', { name: 'Add and scan' }).click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });

    await page.getByRole('link', { name: 'Reports' }).click();
    await page.getByRole('radio', { name: '.csv' }).click();
    const exportButton = page.getByRole('button', { name: 'Export CSV' });
    await exportButton.click();
    await expect.poll(() => inShell(() => globalThis.asked.length), { timeout: 20_000 }).toBe(2);
    expect(existsSync(file)).toBe(false);
    await exportButton.click();
    await page.getByText(`Saved ${file}`).waitFor();
    expect(readFileSync(file, 'utf8')).toContain('\ndesk-agent,client,');
    const [browsed, saved] = await inShell(() => globalThis.asked);
    expect(browsed.properties).toContain('openDirectory');
    expect(saved.defaultPath).toMatch(/mcp-estate-\d{4}-\d\d-\d\d\.csv$/);
  },
  120_000,
);
