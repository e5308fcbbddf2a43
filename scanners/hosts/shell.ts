import { programName } from './paths.ts';

const word = /(?:"(?:\\"|[^"])*"|'[^']*'|\$\{[^{}]*\}|[^\s;&|])+|[;&|]+/g;
const deepestWrapping = 8;

/** Splits a command line. A backslash stays, since on Windows it separates folders. */
export function splitWords(line: string): string[] {
  return (line.match(word) ?? []).map(unquote);
}

function unquote(text: string): string {
  return text.replace(/"((?:\\"|[^"])*)"|'([^']*)'/g, (_, double?: string, single = '') =>
    double === undefined ? single : double.replaceAll('\\"', '"'),
  );
}

/** What is left of `words` from the first one that is no flag, and no value of one of `valueFlags`. */
export function afterFlags(words: readonly string[], valueFlags: RegExp): string[] {
  let at = 0;
  while (words[at]?.startsWith('-')) {
    if (words[at] === '--') return words.slice(at + 1);
    at += valueFlags.test(words[at] ?? '') ? 2 : 1;
  }
  return words.slice(at);
}

/** Every value given to a flag, as `--flag value` or `--flag=value`. */
export function flagValues(words: readonly string[], ...flags: string[]): string[] {
  return words.flatMap((current, at) => {
    if (flags.includes(current)) return words.slice(at + 1, at + 2);
    const flag = flags.find((name) => current.startsWith(`${name}=`));
    return flag ? [current.slice(flag.length + 1)] : [];
  });
}

export interface Unwrapped {
  words: string[];
  /** Where a script went with `cd`. */
  folder?: string;
}

/** Sees through shells, `env` and other programs that only start another. */
export function unwrap(command: readonly string[]): Unwrapped {
  let current: Unwrapped = { words: [...command] };
  for (let depth = 0; depth < deepestWrapping; depth++) {
    const inner = unwrapOnce(current.words);
    if (!inner?.words.length) break;
    current = { ...current, ...inner };
  }
  return current;
}

function unwrapOnce(words: string[]): Unwrapped | undefined {
  const [first = '', ...rest] = words;
  if (/^\w+=/.test(first)) return { words: rest };
  const after = (flag: RegExp): string[] => rest.slice(rest.findIndex((text) => flag.test(text)) + 1 || rest.length);
  const program = programName(first);
  if (/^(?:ba|z|da|k|fi)?sh$/.test(program)) return lastCommand(splitWords(after(/^-[a-z]*c[a-z]*$/)[0] ?? ''));
  if (program === 'cmd') return lastCommand(asWords(after(/^\/[ck]$/i)));
  if (/^(?:powershell|pwsh)$/.test(program)) return lastCommand(asWords(after(/^-c(?:ommand)?$/i)));
  if (program === 'wsl')
    return { words: asWords(afterFlags(rest, /^(?:-d|--distribution|-u|--user|--cd|--shell-type)$/)) };
  if (/^(?:env|exec|call|cross-env|nohup|sudo)$/.test(program))
    return { words: afterFlags(rest, /^(?:-u|--unset|-C)$/) };
  if (/^(?:op|doppler|infisical|dotenvx?|mise|aws-vault|fnm)$/.test(program)) return { words: after(/^--$/) };
  return undefined;
}

function asWords(words: string[]): string[] {
  return words.length === 1 ? splitWords(words[0] ?? '') : words;
}

/** In `cd app && . ./env && node server.js | tee log` the server is the last step that is not piped into. */
function lastCommand(words: string[]): Unwrapped {
  const result: Unwrapped = { words: [] };
  let step: string[] = [];
  let isPipedInto = false;
  for (const current of [...words, ';']) {
    if (!/^[;&|]+$/.test(current)) {
      step.push(current);
      continue;
    }
    if (step[0] === 'cd') result.folder = step.at(-1);
    else if (step.length > 0 && !isPipedInto && !/^(?:tee|\d)$/.test(step[0] ?? '')) result.words = step;
    isPipedInto = (current === '|' && step[0] !== 'tee') || current === '||';
    step = [];
  }
  return result;
}
