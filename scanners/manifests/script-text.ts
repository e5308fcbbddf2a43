/** Build scripts are programs. They are read as text, and never run. */

const slashComments = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const hashComments = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;

export function withoutSlashComments(text: string): string {
  return text.replace(slashComments, '$1');
}

export function withoutHashComments(text: string): string {
  return text.replace(hashComments, '$1');
}

export function stringsIn(text: string): string[] {
  return [...text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map(([, double, single]) => double ?? single ?? '');
}

/** Splits off the blocks whose opening bracket ends a match of `opening`. */
export function takeBlocks(text: string, opening: RegExp): { blocks: string[]; rest: string } {
  const blocks: string[] = [];
  let rest = '';
  let from = 0;
  for (const match of text.matchAll(opening)) {
    if (match.index < from) continue;
    const start = match.index + match[0].length;
    let end = start;
    for (let depth = 1; end < text.length && depth > 0; end++) {
      if ('{[('.includes(text.charAt(end))) depth++;
      else if ('}])'.includes(text.charAt(end))) depth--;
    }
    rest += text.slice(from, match.index);
    blocks.push(text.slice(start, end - 1));
    from = end;
  }
  return { blocks, rest: rest + text.slice(from) };
}

const expansionLimit = 1000;

/** Fills in references such as `${name}`, whose first matching group is the name. Unknown ones stay as they are. */
export function expand(text: string, reference: RegExp, valueFor: (name: string) => string | undefined): string {
  let expanded = text;
  for (let depth = 0; depth < 10 && expanded.includes('$') && expanded.length < expansionLimit; depth++) {
    expanded = expanded.replace(
      reference,
      (whole, ...groups) => valueFor(groups.find(Boolean))?.slice(0, expansionLimit) ?? whole,
    );
  }
  return expanded;
}

/** Maven, Gradle and NuGet take a plain version as it is, and write ranges as intervals or wildcards. */
export function plainVersionOrRange(text: string | undefined): { version?: string; range?: string } {
  if (!text || text.includes('$')) return {};
  if (/^\d[\w.+-]*$/.test(text) && !text.endsWith('+')) return { version: text };
  return { range: text, version: /^\[\s*(\d[\w.+-]*)\s*\]$/.exec(text)?.[1] };
}
