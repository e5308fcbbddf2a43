import { visit } from 'jsonc-parser';

type LineOf = (pointer: readonly string[]) => number | null;

const deepestEntry = 5;

/** Finds the line on which an entry starts. The file is indexed once, at the first question. */
export function lineFinder(file: string, text: string): LineOf {
  let lineOf: LineOf | undefined;
  return (pointer) => {
    lineOf ??= /\.(?:ya?ml|toml|xml)$/.test(file) ? namedLines(text) : jsonLines(text);
    return lineOf(pointer);
  };
}

function jsonLines(text: string): LineOf {
  const lines = new Map<string, number>();
  visit(text, {
    onObjectBegin(_offset, _length, line, _character, path) {
      const pointer = path();
      if (pointer.length <= deepestEntry) lines.set(pointer.join('\0'), line + 1);
    },
  });
  return (pointer) => lines.get(pointer.join('\0')) ?? null;
}

const namings = [
  /^\s*\[\s*mcp_servers\.(?:"([^"]+)"|'([^']+)'|([\w-]+))/,
  /^[\s-]*name: *(?:"([^"]+)"|'([^']+)'|([^#]+))/,
  /^\s*(?:"([^"]+)"|'([^']+)'|([^\s#:=][^:=]*))(?::\s*(?:$|[#{&])|= *\{)/,
  /name="name" value="([^"]+)"/,
];

/** The first line that gives the entry's name, from the line that opens the servers on. */
function namedLines(text: string): LineOf {
  const lines = new Map<string, number>();
  const all = text.split('\n');
  const start = all.findIndex((line) => /^(?:mcpServers:|extensions:|\[mcp_servers)|name="Mcp/.test(line));
  all.forEach((line, at) => {
    const found = at < start ? undefined : namings.map((naming) => naming.exec(line)).find(Boolean);
    const name = found?.slice(1).find(Boolean)?.trim();
    if (name && !lines.has(name)) lines.set(name, at + 1);
  });
  return (pointer) => lines.get(pointer.at(-1) ?? '') ?? null;
}
