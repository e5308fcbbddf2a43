import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A fresh folder holding these files, removed after the test file. Objects are written as JSON. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(process.env.MCP_ESTATE_TEST_FOLDER, 'files-')));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const isBytes = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isBytes ? content : JSON.stringify(content, null, 2));
  }
}
