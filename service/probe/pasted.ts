import type { LiveEndpoint } from '../../model/endpoint.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { isRecord } from '../../model/lists.ts';
import { listed } from '../../model/wording.ts';
import { parseJsonc } from '../../scanners/files/jsonc.ts';
import { readEntry } from '../../scanners/hosts/read-entry.ts';
import { splitWords } from '../../scanners/hosts/shell.ts';

const deepestEntry = 4;

function entriesIn(value: unknown, name: string, depth = 0): [name: string, live: LiveEndpoint][] {
  const entry = readEntry(value, { variables: ['${NAME}', '{env:NAME}'] }, {}, null);
  if (entry) return [[name, entry.live]];
  if (!isRecord(value) || depth === deepestEntry) return [];
  return Object.entries(value).flatMap(([key, child]) => entriesIn(child, key, depth + 1));
}

function readConfig(text: string): LiveEndpoint {
  let config: unknown;
  try {
    // An entry copied out of a file comes with its name, and often its comma.
    config = parseJsonc(text.startsWith('{') ? text.replace(/,$/, '') : `{${text}\n}`);
  } catch (error) {
    throw new UserError(`The config entry cannot be read: ${messageOf(error)}.`);
  }
  const entries = entriesIn(config, 'the entry');
  if (entries.length > 1)
    throw new UserError(`That holds ${listed(entries.map(([name]) => name))}: paste one of them.`);
  if (!entries[0]) throw new UserError('The config entry has neither a "url" nor a "command".');
  return entries[0][1];
}

function readCommand(text: string): LiveEndpoint {
  const words = splitWords(text.replace(/\\\r?\n/g, ' '));
  if (words.some((word) => /^[;&|]+$/.test(word)))
    throw new UserError('That is a shell script: give one command, or wrap it in sh -c.');
  const start = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  if (start < 0) throw new UserError('Give a URL, a command or a config entry.');
  const env = words
    .slice(0, start)
    .map((word) => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)]);
  return { command: words.slice(start), env: Object.fromEntries(env) };
}

/** Reads a URL, a command line or an entry of a host's JSON config. */
export function readPasted(pasted: string, headers: Record<string, string> = {}): LiveEndpoint {
  // What is copied from a README comes in a fence, often under a comment.
  const text = pasted
    .trim()
    .replace(/^```.*|```$/g, '')
    .trim()
    .replace(/^(?:(?:\/\/|# ).*\s+)+/, '');
  const isConfig = /^(?:\{|"[^"\n]*"\s*:)/.test(text);
  const isAddress =
    /^(?:[a-z]+:\/|(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+|\/)\S*$)/i.test(text) && !/^[a-z]:\//i.test(text);
  const live = isConfig ? readConfig(text) : isAddress ? { url: text } : readCommand(text);
  return 'url' in live ? { ...live, headers: { ...live.headers, ...headers } } : live;
}
