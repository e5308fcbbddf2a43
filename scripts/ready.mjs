// Makes a checkout ready to run: installs and builds whatever is missing or out of date.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const sourceFolders = [
  'audit',
  'cli',
  'db',
  'demo',
  'electron',
  'knowledge',
  'model',
  'renderer',
  'reports',
  'scanners',
  'service',
];
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(...args) {
  // npm passes its own settings down. Those of a global or production install would leave the build tools out.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|prefix|omit|location|dry_run)$/i.test(name),
  );
  // Everything goes to stderr, as `npm pack --json` and `npm start` keep stdout for their results.
  const { status } = spawnSync(process.execPath, args, {
    cwd: root,
    env: Object.fromEntries(inherited),
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`mcp-estate needs Node 20.19 or newer, and this is ${process.versions.node}: install a newer Node.`);
  process.exit(2);
}

// `prepare` runs inside an install, when npm has not yet written its record of that install.
const isInstalling = process.env.npm_lifecycle_event === 'prepare';
const isStale = !isInstalling && changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');
if (!changedAt('node_modules/vite/package.json') || isStale) run(process.env.npm_execpath, 'ci', '--include=dev');

const sources = sourceFolders.flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
);
const builtAt = Math.min(...['dist/core/cli.js', 'dist/renderer/index.html', 'dist/electron/main.cjs'].map(changedAt));
if (['package-lock.json', 'scripts/build.mjs', ...sources].some((path) => changedAt(path) > builtAt))
  run('scripts/build.mjs');
