import { defineConfig } from 'vitest/config';

// `--mode install` runs the tests that install the package from the registry, and only those.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'install' ? 'test/install/*.test.ts' : 'test/**/*.test.ts'],
    exclude: mode === 'install' ? [] : ['test/fixtures/**', 'test/install/**'],
    setupFiles: ['test/support/setup.ts'],
    // Tests start real servers, browsers and processes, often on two cores.
    testTimeout: mode === 'install' ? 900_000 : 90_000,
    hookTimeout: 90_000,
    maxWorkers: 2,
  },
}));
