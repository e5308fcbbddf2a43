/** A line of configuration, with what it is nested in. */
export interface OutlineLine {
  /** Without its comment. */
  text: string;
  offset: number;
  index: number;
  /** The index after the last line nested in it. */
  end: number;
  parent: OutlineLine | null;
}

const comments = {
  xml: /<!--[\s\S]*?(?:-->|$)/g,
  lua: /--\[\[[\s\S]*?(?:\]\]|$)|--.*/g,
  other: /"(?:[^"\\\n]|\\.)*"?|(?<!\S)(?:#.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|\{\{-? ?\/\*[\s\S]*?(?:\*\/|$)/g,
};

function withoutComments(path: string, text: string): string {
  const pattern = path.endsWith('.xml') ? comments.xml : path.endsWith('.lua') ? comments.lua : comments.other;
  // In these files `/*` is a comment only where HCL or JSON is spoken; elsewhere it is a path.
  const hasBlocks = /\.(?:tf|tfvars|hcl|json|bicep|vcl)$/.test(path);
  return text.replace(hasBlocks || pattern !== comments.other ? pattern : lineComments, (found) =>
    found.startsWith('"') ? found : found.replace(/[^\n]/g, ' '),
  );
}

const lineComments = /"(?:[^"\\\n]|\\.)*"?|(?<!\S)#.*|\{\{-? ?\/\*[\s\S]*?(?:\*\/|$)/g;

/**
 * Nesting is read from indentation, which nginx, HAProxy, YAML, HCL, JSON and XML files all have, even as templates
 * that no parser accepts.
 */
export function outlineOf(path: string, text: string): OutlineLine[] {
  const lines: OutlineLine[] = [];
  const open: { line: OutlineLine; depth: number }[] = [];
  for (const { index: offset, 0: content } of withoutComments(path, text).matchAll(/^.+/gm)) {
    if (content.trim() === '' || /^\s*\{\{.*\}\}\s*$/.test(content)) continue;
    // A YAML list may stand level with its key.
    const depth = content.search(/\S/) + (/^\s*- /.test(content) ? 0.5 : 0);
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    const line = {
      text: content,
      offset,
      index: lines.length,
      end: lines.length + 1,
      parent: open.at(-1)?.line ?? null,
    };
    lines.push(line);
    if (open.length < 100) open.push({ line, depth });
    for (const outer of open) outer.line.end = lines.length;
  }
  return lines;
}

/** The line and those that it is nested in, innermost first. */
export function ancestry(line: OutlineLine): OutlineLine[] {
  return line.parent ? [line, ...ancestry(line.parent)] : [line];
}

export function textOf(lines: OutlineLine[], { index, end }: Pick<OutlineLine, 'index' | 'end'>): string {
  return lines
    .slice(index, Math.min(end, index + 2000))
    .map(({ text }) => text)
    .join('\n');
}
