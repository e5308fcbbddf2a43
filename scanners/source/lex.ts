import type { Language } from '../../knowledge/source/languages.ts';

/** Stands for each character inside a string. */
export const inString = '\x01';

// Every pattern accepts a missing end, so that no text is read twice.
const slashComments = String.raw`//.*|/\*[\s\S]*?(?:\*/|$)`;
const quoted = (mark: string, stop = String.raw`\n`): string =>
  String.raw`${mark}[^${mark}\\${stop}]*(?:\\[\s\S][^${mark}\\${stop}]*)*${mark}?`;
const block = (mark: string): string => String.raw`${mark}[\s\S]*?(?:(?<!\\)${mark}|(?<=\\\\)${mark}|$)`;
const character = String.raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`;
const regexLiteral = String.raw`/(?<=(?:[=(,:;!&|?{[~]|=>|return)\s{0,40}/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,400}/`;
const heredoc = (opening: string): string =>
  String.raw`${opening}["']?(?<tag>[A-Z_]+)\b[\s\S]*?(?:\n[ \t]*\k<tag>\b|$)`;
const backtick = '`';

const syntax: Record<Language, { comments: string; strings: string[] }> = {
  javascript: { comments: slashComments, strings: [quoted('"'), quoted("'"), backtick, regexLiteral] },
  python: { comments: '#.*', strings: [block('"""'), block("'''"), quoted('"'), quoted("'")] },
  go: { comments: slashComments, strings: [quoted('"'), '`[^`]*`?', character] },
  csharp: {
    comments: `${slashComments}|#(?:region|pragma).*`,
    strings: ['"""[sS]*?(?:"""+|$)', String.raw`@\$?"[^"]*(?:""[^"]*)*"?`, quoted('"'), character],
  },
  java: { comments: slashComments, strings: [block('"""'), quoted('"'), character] },
  kotlin: { comments: slashComments, strings: ['"""[sS]*?(?:"""+|$)', quoted('"'), character] },
  rust: {
    comments: slashComments,
    strings: [String.raw`r(?<!\w\wr)(?<hashes>#{0,8})"[\s\S]*?(?:"\k<hashes>|$)`, quoted('"', ''), character],
  },
  ruby: {
    comments: String.raw`#.*|=(?<=(?:^|\n)=)begin[\s\S]*?(?:\n=end|$)`,
    strings: [heredoc('<<[~-]?'), quoted('"'), quoted("'"), regexLiteral],
  },
  php: {
    comments: String.raw`${slashComments}|#(?!\[).*`,
    strings: [heredoc('<<< ?'), quoted('"', ''), quoted("'", '')],
  },
  swift: { comments: slashComments, strings: [block('"""'), '#".*?(?:"#|(?=\\n)|$)', quoted('"')] },
};

const tokens = Object.fromEntries(
  Object.entries(syntax).map(([language, { comments, strings }]) => [
    language,
    new RegExp(`(${comments})|${strings.join('|')}`, 'g'),
  ]),
) as Record<Language, RegExp>;

/**
 * The code of a file, at the same offsets as its text: comments and docstrings become spaces, and each string becomes
 * a pair of double quotes around filler.
 */
export function codeOf(text: string, language: Language): string {
  const token = tokens[language];
  let code = '';
  let done = 0;
  token.lastIndex = 0;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const start = found.index;
    if (language === 'javascript' && found[0] === backtick) token.lastIndex = templateEnd(text, start);
    const length = token.lastIndex - start;
    const isComment = found[1] !== undefined || (language === 'python' && isDocstring(text, start));
    code += text.slice(done, start);
    code += isComment || length < 2 ? ' '.repeat(length) : `"${inString.repeat(length - 2)}"`;
    done = token.lastIndex;
  }
  return code + text.slice(done);
}

function isDocstring(text: string, start: number): boolean {
  if (!text.startsWith('"""', start) && !text.startsWith("'''", start)) return false;
  return /(?:^|[^\s(,=[\\])\s*\n[ \t]*r?$|^r?$/.test(text.slice(Math.max(0, start - 80), start));
}

const inTemplate = /\\[\s\S]|`|\$\{/g;
const inPlaceholder = new RegExp(`[{}\`]|${slashComments}|${quoted('"')}|${quoted("'")}|${regexLiteral}`, 'g');

/** Templates nest, which no regular expression can follow. */
function templateEnd(text: string, start: number): number {
  const open = [backtick];
  let at = start + 1;
  while (open.length > 0) {
    const isText = open.at(-1) === backtick;
    const pattern = isText ? inTemplate : inPlaceholder;
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    if (found === undefined) return text.length;
    at = pattern.lastIndex;
    if (found === (isText ? backtick : '}')) open.pop();
    else if (found === '${' || found === '{' || found === backtick) open.push(found);
  }
  return at;
}
