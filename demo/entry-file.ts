import { createRequire } from 'node:module';

/** The built file of `NAME.entry.ts`, to start as a process or a worker. Works from the source and the bundle alike. */
export function entryFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/core/${name}.js`);
}
