// npm run bench -- screens [INTEGRATIONS...]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchBrowser, serve } from '../test/support/served.ts';
import { buildLargeEstate } from './large-estate.ts';
import type { Row } from './measure.ts';

const targetMilliseconds = 300;
const targetSize = 10_000;
const tableRow = 'main tbody tr';

/** What is clicked, the heading that follows, and what counts as its rows. Each is a first visit. */
const visits = [
  { name: 'Register', click: 'nav a[href="/register"]', heading: 'Register', rows: tableRow },
  {
    name: 'Register, sorted',
    click: 'main th:nth-child(6) button',
    heading: 'Register',
    rows: `${tableRow}:not([data-old])`,
  },
  {
    name: 'Integrations',
    click: '[role=tab]:nth-child(2)',
    heading: 'Register',
    rows: 'table[aria-label=Integrations]',
  },
  { name: 'Component', click: `${tableRow} a`, heading: '', rows: 'main dl' },
  { name: 'Matrix', click: 'nav a[href="/matrix"]', heading: 'Matrix', rows: tableRow },
  { name: 'Deprecations', click: 'nav a[href="/deprecations"]', heading: 'Deprecations', rows: tableRow },
  { name: 'Rollout', click: 'nav a[href="/rollout"]', heading: 'Rollout', rows: tableRow },
  { name: 'Sources', click: 'nav a[href="/sources"]', heading: 'Sources', rows: tableRow },
];

export async function run(args: string[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of args.length > 0 ? args.map(Number) : [1000, targetSize, 100_000]) {
    for (const [screen, ours] of await timeScreens(size)) {
      const held = size === targetSize;
      const name = `${screen}, ${size.toLocaleString('en-US')} integrations`;
      rows.push({
        name,
        ours,
        peer: 0,
        unit: 'ms',
        target: held ? `rows within ${targetMilliseconds} ms` : '',
        met: held ? ours <= targetMilliseconds : null,
      });
    }
  }
  return rows;
}

async function timeScreens(size: number): Promise<Map<string, number>> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
  Object.assign(process.env, { MCP_ESTATE_HOME: folder, MCP_ESTATE_REGISTER: join(folder, 'register.sqlite') });
  await buildLargeEstate(join(folder, 'register.sqlite'), size);
  const [core, browser] = await Promise.all([serve(process.env), launchBrowser()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
    await page.goto(core.url.href, { waitUntil: 'commit' });
    const times = new Map([
      ['Overview, from a cold page load', await shownAt(page, { heading: 'Overview', rows: tableRow })],
    ]);
    for (const visit of visits) {
      // A person looks at a screen before going on.
      await page.waitForTimeout(1000);
      times.set(visit.name, await shownAt(page, visit));
    }
    return times;
  } finally {
    await Promise.all([browser.close(), core.stop()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Milliseconds from the click, or else from the start of the page's load, to the frame that holds the rows. */
function shownAt(page: Page, visit: { click?: string; heading: string; rows: string }): Promise<number> {
  return page.evaluate(async ({ click, heading, rows }) => {
    const start = click ? performance.now() : 0;
    if (click) {
      for (const row of document.querySelectorAll<HTMLElement>('tbody tr')) row.dataset.old = '';
      const target = document.querySelector<HTMLElement>(click);
      target?.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
      target?.click();
    }
    while (!document.querySelector('h1')?.textContent?.includes(heading) || !document.querySelector(rows)) {
      if (performance.now() - start > 60_000) throw new Error(`No rows appeared: ${rows} under "${heading}".`);
      await new Promise(requestAnimationFrame);
    }
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, visit);
}
