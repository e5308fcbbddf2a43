// npm run bench -- screens [INTEGRATIONS...]
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTRPCClient, httpLink } from '@trpc/client';
import type { Page } from 'playwright-core';
import { entryFile } from '../demo/entry-file.ts';
import { secretHeader } from '../model/shell.ts';
import type { Api } from '../service/api.ts';
import { launchBrowser, serve } from '../test/support/served.ts';
import { buildLargeEstate } from './large-estate.ts';
import { type Row, timeNode } from './measure.ts';

const targetMilliseconds = 300;
const targetMegabytes = 500;
const targetSize = 10_000;
/** "About ten times as much" for ten times the estate, and "no slower" after a year. */
const mostGrowth = 1.2;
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
  {
    name: 'Matrix, filtered',
    click: 'main a[href="/matrix?verdict=works"]',
    heading: 'Matrix',
    rows: `${tableRow}:not([data-old])`,
  },
  { name: 'Deprecations', click: 'nav a[href="/deprecations"]', heading: 'Deprecations', rows: tableRow },
  { name: 'Rollout', click: 'nav a[href="/rollout"]', heading: 'Rollout', rows: tableRow },
  { name: 'Sources', click: 'nav a[href="/sources"]', heading: 'Sources', rows: tableRow },
];

interface Figure extends Pick<Row, 'name' | 'ours' | 'unit'> {
  /** The most that it may be at the target size. */
  most?: number;
}

export async function run(args: string[]): Promise<Row[]> {
  const rows: Row[] = [];
  let smaller: { size: number; figures: Figure[] } | undefined;
  for (const size of args.length > 0 ? args.map(Number) : [1000, targetSize, 100_000]) {
    const figures = await withEstate(size, 0, measureApp);
    for (const [at, { name, ours, unit, most }] of figures.entries()) {
      const peer = smaller?.figures[at]?.ours ?? 0;
      const judged =
        size === targetSize && most
          ? { target: `at most ${most} ${unit}`, met: ours <= most }
          : smaller
            ? { target: 'grows no faster than the estate', met: ours / peer <= (size / smaller.size) * mostGrowth }
            : { target: '', met: null };
      rows.push({ name: `${name}, ${size.toLocaleString('en-US')} integrations`, ours, peer, unit, ...judged });
    }
    smaller = { size, figures };
  }
  return [...rows, ...(await afterAYear())];
}

async function withEstate<Result>(
  size: number,
  quietDays: number,
  use: (register: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
  const register = join(folder, 'register.sqlite');
  Object.assign(process.env, { MCP_ESTATE_HOME: folder, MCP_ESTATE_REGISTER: register });
  try {
    await buildLargeEstate(register, size, quietDays);
    return await use(register);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Each of the 365 audits is really recorded, so this is done at the smallest size. */
async function afterAYear(): Promise<Row[]> {
  const weigh = (register: string): { megabytes: number; milliseconds: number } => ({
    megabytes: statSync(register).size / 2 ** 20,
    milliseconds: timeNode([entryFile('cli'), 'gates', '--json'], 9),
  });
  const [young, old] = [await withEstate(1000, 0, weigh), await withEstate(1000, 365, weigh)];
  const row = (what: string, figure: keyof typeof old, unit: string): Row => ({
    name: `${what} after a year of unchanged daily audits, 1,000 integrations`,
    ours: old[figure],
    peer: young[figure],
    unit,
    target: `at most ${mostGrowth} times what it was`,
    met: old[figure] <= young[figure] * mostGrowth,
  });
  return [row('The file', 'megabytes', 'MB'), row('Opening and judging', 'milliseconds', 'ms')];
}

async function measureApp(register: string): Promise<Figure[]> {
  const peakFile = `${register}.peak`;
  const notePeak = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)));`;
  const core = await serve({
    ...process.env,
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(notePeak)}`,
  });
  const figures: Figure[] = [];
  try {
    figures.push(...(await timeScreens(core.url)), ...(await timeEdits(core.url)));
  } finally {
    await core.stop();
  }
  const peak = Number(readFileSync(peakFile, 'utf8')) / 1024;
  return [...figures, { name: 'Peak memory of the core', ours: peak, unit: 'MB', most: targetMegabytes }];
}

async function timeScreens(url: URL): Promise<Figure[]> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
    // The browser's own start is not the page's.
    await page.waitForTimeout(1000);
    await page.goto(url.href, { waitUntil: 'commit' });
    const figures: Figure[] = [];
    for (const visit of [{ name: 'Overview, from a cold page load', heading: 'Overview', rows: tableRow }, ...visits]) {
      figures.push({ name: visit.name, ours: await shownAt(page, visit), unit: 'ms', most: targetMilliseconds });
      // A person looks at a screen before going on.
      await page.waitForTimeout(1000);
    }
    return figures;
  } finally {
    await browser.close();
  }
}

/** From the request to its answer, by when every verdict is new and the change is on disk. The median of five. */
async function timeEdits(url: URL): Promise<Figure[]> {
  const headers = { [secretHeader]: url.hash.replace('#secret=', '') };
  const api = createTRPCClient<Api>({ links: [httpLink({ url: `${url.origin}/api`, headers })] });
  const [items, ids] = await Promise.all([api.migration.matchingItems.query({}), api.views.componentIds.query({})]);
  const edits: Record<string, (at: number) => Promise<unknown>> = {
    'Assigning an item': (at) => api.migration.assign.mutate({ items: items.slice(at, at + 1), owner: 'Audit' }),
    'Editing a component': (at) =>
      api.register.editMany.mutate({ ids: ids.slice(at, at + 1), fields: { owner: 'Audit' } }),
  };
  const figures: Figure[] = [];
  for (const [name, edit] of Object.entries(edits)) {
    const times: number[] = [];
    while (times.length < 5) {
      const start = performance.now();
      await edit(times.length);
      times.push(performance.now() - start);
    }
    figures.push({ name, ours: times.sort((left, right) => left - right)[2] as number, unit: 'ms' });
  }
  return figures;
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
