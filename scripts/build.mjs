// Builds dist/. Name parts (core, renderer, electron) to build only those.
import { chmodSync, copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const common = { root, configFile: false, logLevel: 'warn', publicDir: false };
const license = { fileName: 'THIRD-PARTY-LICENSES.md' };

/** Each `NAME.entry.ts` is a program or worker of its own, and becomes dist/core/NAME.js. */
function entries() {
  const files = ['cli', 'service', 'scanners', 'reports', 'demo'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(root, folder, file)),
  );
  return Object.fromEntries(
    files.filter((file) => file.endsWith('.entry.ts')).map((file) => [basename(file, '.entry.ts'), file]),
  );
}

const parts = {
  // Libraries are bundled, since a few files load much faster than hundreds. Those that need their own files
  // on disk are the package's `dependencies`, and stay outside.
  async core() {
    await build({
      ...common,
      ssr: { noExternal: true, external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }) },
      build: {
        ssr: true,
        target: 'node20',
        outDir: 'dist/core',
        license,
        rolldownOptions: {
          input: entries(),
          // A library's UMD build hides its imports from bundlers.
          resolve: { mainFields: ['module', 'main'] },
          output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
        },
      },
    });
    chmodSync(join(root, manifest.bin['mcp-estate']), 0o755);
  },

  async renderer() {
    const { default: react } = await import('@vitejs/plugin-react');
    const { default: tailwind } = await import('@tailwindcss/vite');
    await build({
      ...common,
      root: join(root, 'renderer'),
      plugins: [react(), tailwind()],
      // Nothing is inlined, because the content security policy allows no data: URL.
      build: {
        outDir: '../dist/renderer',
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1000,
        license,
      },
    });
  },

  async electron() {
    await build({
      ...common,
      ssr: { noExternal: true, external: ['electron'] },
      build: {
        ssr: 'electron/main.ts',
        target: 'node18',
        outDir: 'dist/electron',
        license,
        rolldownOptions: { output: { format: 'cjs', entryFileNames: 'main.cjs' } },
      },
    });
    copyFileSync(join(root, 'electron/icon.png'), join(root, 'dist/electron/icon.png'));
  },
};

process.env.NODE_ENV = 'production';
const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(parts)) await parts[name]();
