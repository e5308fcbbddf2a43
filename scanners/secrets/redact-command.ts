import { isSecretName, looksRandom, type Masked, maskValue, reference } from './redact-shapes.ts';
import { maskText } from './redact-text.ts';
import { maskUrlInPlace } from './redact-url.ts';

const headerFlag = /^(?:-H|--(?:[\w-]+-)?headers?)$/i;
const shellFlag = /^(?:-[a-z]{0,3}c|\/[ck]|-command|--stdio)$/i;
const shellWord = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\$\{[^{}]*\}|\\\S|\S)+/g;
const plainDefault = /[\\/]|^(?:[\d.]+|latest|true|false)$/;
const deepestShell = 4;

/** Masks the arguments that are secret by their position or shape. The rest stay, since a person must approve them. */
export function maskCommand(argv: readonly string[], masked: Masked, depth = 0): string[] {
  return argv.map((argument, index) => {
    const before = argv[index - 1] ?? '';
    if (headerFlag.test(before)) return maskHeader(argument, masked);
    const isHeaderValue = headerFlag.test(argv[index - 2] ?? '') && /^[\w-]+$/.test(before);
    if (isHeaderValue || /^(?:Bearer|Basic)$/.test(before)) return maskValue(argument, masked);
    if (before === '=' && /^\$/.test(argv[index - 2] ?? '')) return maskValue(argument, masked);
    if (/^-e(?:nc|ncodedcommand|c)$/i.test(before)) return maskValue(argument, masked);
    if (!/^--[a-z]|^-[a-z]$/.test(argument) && takesSecret(before, argument, argv, index)) {
      return maskValue(argument, masked);
    }
    return maskArgument(argument, before, masked, depth);
  });
}

function takesSecret(flag: string, value: string, argv: readonly string[], index: number): boolean {
  if (flag === '-u' || flag === '--user') return /^[^:/]+:(?!\d+$)[^/]/.test(value);
  if (/^(?:--?|\/)[\w.-]{2,}$/.test(flag)) return isSecretName(flag) && !/^(?:true|false|none|oauth)$/i.test(value);
  if (!/^-[pPktaws]$/.test(flag)) return false;
  // One letter may as well mean port, package, transport or tag.
  const isPlain = /^(?:[\d.:]{1,21}|stdio|sse|(?:streamable-?)?http)$|^[@.~/]|^[A-Z]:\\|\/\/|^\$\{/i.test(value);
  const launcher = argv.slice(Math.max(0, index - 12), index - 1).findLast((word) => !word.startsWith('-'));
  const isLaunchers = /(?:^|[\\/])(?:npx|bunx|uvx|exec|dlx|run|x)(?:\.\w+)?$/.test(launcher ?? '');
  const isName = /[-\w]\/[-\w]|@(?:\d+\.|latest)/.test(value) && !looksRandom(value);
  return !isPlain && !isLaunchers && !isName;
}

function maskHeader(header: string, masked: Masked): string {
  const [, name, between, value = ''] = /^([\w-]+)(\s*[:=]\s*)(.*)$/s.exec(header) ?? [];
  if (name) return name + between + maskValue(value, masked, name);
  return /^[\w-]+$/.test(header) && !looksRandom(header) ? header : maskValue(header, masked);
}

function maskArgument(argument: string, before: string, masked: Masked, depth: number): string {
  if (/^(["'])[[{].*\1$/s.test(argument)) return argument[0] + maskJson(argument.slice(1, -1), masked) + argument[0];
  if (/^\s*[[{]\s*\\?["'{[]/.test(argument)) return maskJson(argument, masked);
  if (/^(?:[a-z][a-z\d+.-]*:){1,3}\/\/\S*$/i.test(argument)) return maskUrlInPlace(argument, masked);
  const [, name, value = ''] = /^((?:\$env:)?[\w.-]+)=(?!=)(.*)$/s.exec(argument) ?? [];
  // `KEY=a b -c` is one value, unless a shell is about to split it.
  const isScript = shellFlag.test(before) || (name ? before === '' : /\s--?[a-z]/i.test(argument));
  if (isScript && /\s/.test(argument)) {
    return depth < deepestShell ? maskScript(argument, masked, depth + 1) : maskValue(argument, masked);
  }
  if (name) return `${name}=${maskAssigned(name, value, before, masked, depth)}`;
  const [, user, password = '', host] =
    /^([\w.-]+[:/])([^\s/]+)(@(?:tcp\(|[\w.-]+:\d|[\w.-]+\/).*)$/.exec(argument) ?? [];
  if (user && !host?.startsWith('@sha256:')) return user + maskValue(password, masked) + maskText(host ?? '', masked);
  const withDefaults = argument.replace(reference, (whole, variable: string, fallback?: string) =>
    fallback && (isSecretName(variable) || looksRandom(fallback) || !plainDefault.test(fallback))
      ? maskValue(whole, masked)
      : whole,
  );
  return isToken(withDefaults) ? maskValue(argument, masked) : maskText(withDefaults, masked);
}

function maskAssigned(name: string, value: string, before: string, masked: Masked, depth: number): string {
  if (headerFlag.test(name)) return maskHeader(value, masked);
  if (isSecretName(name)) return maskValue(value, masked);
  const isVariable =
    /^(?:-e|--env|--build-arg|env|set|export)$/.test(before) || /^(?:\$env:\w+|(?:-e)?[A-Z_][A-Z\d_]*)$/.test(name);
  if (isVariable) return maskValue(value, masked, name);
  return depth < deepestShell ? maskArgument(value, name, masked, depth + 1) : maskValue(value, masked);
}

/** A random word that is no path, file name, version or image digest. */
function isToken(argument: string): boolean {
  const isName = /^[.~/@-]|^\$\{|^[A-Za-z]:[\\/]|\s|@sha256:|==\d|@\d+\.|\.[a-z]{1,5}$/.test(argument);
  const isPath = /[\\/]/.test(argument) && !/^[A-Za-z\d+/]{32,}=*$/.test(argument);
  const isPrefixed = /^(?:sk|xox[a-z]|gh[pousr]|glpat)[-_].*[A-Z\d]/.test(argument);
  return !isName && !isPath && (isPrefixed || looksRandom(argument));
}

/** Inline settings can hold a secret under any name, so every text value goes. */
function maskJson(json: string, masked: Masked): string {
  let name = '';
  return json.replace(
    /(\\?["'])((?:(?!\1)(?:\\.|[^\\]))*)\1(\s*:)?/g,
    (whole, quote: string, text: string, colon?: string) => {
      if (!colon) return quote + maskValue(text, masked, name) + quote;
      name = text;
      return whole;
    },
  );
}

function maskScript(script: string, masked: Masked, depth: number): string {
  const words = script.match(shellWord) ?? [];
  const plain = words.map((word) => word.replace(/(?<!\\)"((?:\\.|[^"\\])*)"|'([^']*)'/g, '$1$2'));
  const hidden = maskCommand(['sh', ...plain], masked, depth).slice(1);
  let index = -1;
  const rebuilt = script.replace(shellWord, (word) => {
    const safe = hidden[++index] ?? '';
    return safe === plain[index] ? word : /\s/.test(safe) ? `"${safe}"` : safe;
  });
  return maskText(rebuilt, masked);
}
