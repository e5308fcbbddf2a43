import { invalid } from '../files/limits.ts';

/** A key, its value, and the keys indented under it. */
export interface Outline {
  value: string;
  children?: Map<string, Outline>;
}

const entry = /^( *)(?:\? )?(?:'((?:[^']|'')*)'|"([^"]*)"|(\S+?))(?::$|:? +(.*)$)/;

/**
 * Reads the indented keys that pnpm and Yarn write, one outline for each document. Their lockfiles run to megabytes,
 * on which a full YAML parser takes seconds, and Yarn 1's is not YAML.
 */
export function parseOutlines(text: string): Outline[] {
  const documents: Outline[] = [];
  let open: { indent: number; outline: Outline }[] = [];
  for (const [index, padded] of text.split('\n').entries()) {
    const line = padded.trimEnd();
    if (line === '---') open = [];
    if (/^ *(?:$|[#-])/.test(line)) continue;
    if (/^[<=>]{7}/.test(line)) throw invalid('as a lockfile', index + 1, 'a merge conflict');
    const isHeading = line[0] !== ' ' && line.endsWith(':');
    const parts = isHeading ? [line, '', line.slice(0, -1).replace(/["']/g, '')] : entry.exec(line);
    if (!parts && line[0] !== ' ') throw invalid('as a lockfile', index + 1);
    if (!parts) continue;
    const indent = parts[1]?.length ?? 0;
    if (open.length === 0) {
      open = [{ indent: -1, outline: { value: '' } }];
      documents.push(...open.map(({ outline }) => outline));
    }
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const outline = { value: unquoted(parts[5] ?? '') };
    const parent = open.at(-1)?.outline;
    if (parent) parent.children = (parent.children ?? new Map()).set(parts[2] ?? parts[3] ?? parts[4], outline);
    open.push({ indent, outline });
  }
  return documents;
}

function unquoted(value: string): string {
  return value[0] === '"' || value[0] === "'" ? value.slice(1, -1) : value;
}

export function childOf(outline: Outline | undefined, key: string): Outline | undefined {
  return outline?.children?.get(key);
}

/** The entries under each of these keys. */
export function entriesUnder(outline: Outline | undefined, ...keys: string[]): [string, Outline][] {
  return keys.flatMap((key) => [...(childOf(outline, key)?.children ?? [])]);
}
