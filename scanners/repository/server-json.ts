import { fileCause } from '../../model/errors.ts';
import type { Problem } from '../../model/scan.ts';
import { matchingPaths } from '../files/file-source.ts';
import type { Folder } from '../files/folder.ts';
import { parseJsonc } from '../files/jsonc.ts';
import { decodeText } from '../files/text.ts';
import { listAt, textAt } from '../files/values.ts';
import { redactUrl } from '../secrets/redact.ts';
import { contextOf } from '../source/places.ts';

/** A server's entry for the MCP registry. */
export interface ServerListing {
  file: string;
  packages: string[];
  urls: string[];
}

export function readServerListings(folder: Folder, problems: Problem[]): ServerListing[] {
  return matchingPaths([...folder.list().paths, ...folder.list().unreadable], ['**/server.json'])
    .filter((file) => contextOf(file) === 'code')
    .flatMap((file) => {
      try {
        const text = decodeText(folder.bytes(file));
        // Many other programs have a file of this name.
        if (!/modelcontextprotocol|"registry_?type"|"streamable-http"/i.test(text)) return [];
        const listing = parseJsonc(text);
        const packages = listAt(listing, 'packages').flatMap((one) => textAt(one, 'identifier') ?? []);
        const urls = listAt(listing, 'remotes').flatMap((remote) => textAt(remote, 'url') ?? []);
        if (packages.length + urls.length === 0) return [];
        return [{ file, packages, urls: urls.filter((url) => /^https?:\/\/[^{}]+$/.test(url)).map(redactUrl) }];
      } catch (error) {
        problems.push({ file, reason: fileCause(error) });
        return [];
      }
    });
}
