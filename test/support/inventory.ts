import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findComponent } from '../../service/find-component.ts';
import { testEstate } from './estate.ts';
import { folderWith, writeFiles } from './files.ts';
import { startServer } from './sdk-peers.ts';

/** `testEstate`, with a folder of files and the few steps that most tests of the inventory take. */
export function testInventory(files = {}) {
  const estate = testEstate();
  const { api, ctx, finish } = estate;
  const folder = folderWith(files);
  const path = (relative = '.') => join(folder, relative);
  return {
    ...estate,
    path,
    write: (more) => writeFiles(folder, more),
    scan: (relative, kind = 'folder') => finish(api.sources.add({ kind, locator: path(relative) })),
    audit: () => finish(api.sources.audit()),
    importEstate(content) {
      if (content !== undefined) writeFiles(folder, { 'estate.yaml': content });
      return finish(api.sources.importFile({ path: path('estate.yaml') }));
    },
    component: (name) => findComponent(ctx.result(), name),
    names: () => ctx.result().components.map(({ name }) => name),
    edit(name, fields) {
      const { id, revision } = findComponent(ctx.result(), name);
      return api.register.edit({ id, revision, fields });
    },
  };
}

/** A real server that is closed when the test ends. */
export async function serverFor(kind, options) {
  const server = await startServer(kind, options);
  onTestFinished(() => server.close());
  return server;
}
