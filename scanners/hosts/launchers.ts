import { atVersion, type Fetched, imageSpec, isLocalSpec, npmSpec, pythonSpec } from './package-spec.ts';
import { programName } from './paths.ts';
import { afterFlags, flagValues, unwrap } from './shell.ts';

/** What a command line really starts. */
export interface Launch extends Fetched {
  /** The launcher, interpreter or server that is run, as written. */
  program: string;
  /** The arguments that the server itself gets. */
  args: string[];
  /** Local code, as written: a file or a project's folder. */
  code?: string;
  /** The folder that the command line itself moves to. */
  folder?: string;
  /** Packages that uv is told to put beside it. */
  beside?: Fetched[];
}

type Found = Partial<Launch>;

function flags(names: string): RegExp {
  return new RegExp(
    `^(?:${names
      .split(' ')
      .map((name) => (name.length === 1 ? `-${name}` : `--${name}`))
      .join('|')})$`,
  );
}

const npmFlags = flags(
  'p c w C package call loglevel registry cache prefix userconfig workspace node-options shell dir filter cwd allow-build',
);
const nodeFlags = flags('r C require import loader experimental-loader env-file conditions tsconfig cwd config');
const uvFlags = flags(
  'p w i f c b P C from spec with with-editable with-requirements python index index-url default-index extra-index-url find-links constraints? overrides? build-constraints env-file directory project package extra group only-group no-group cache-dir config-file config-setting refresh-package reinstall-package upgrade-package prerelease resolution index-strategy keyring-provider exclude-newer link-mode python-preference python-platform allow-insecure-host color pip-args',
);
/** Far fewer of docker's flags stand alone than take a value. */
const dockerValueFlags =
  /^(?!-[itdPq]+$|--(?:rm|interactive|tty|detach|init|privileged|read-only|publish-all|quiet|no-healthcheck|oom-kill-disable|sig-proxy|disable-content-trust|use-api-socket|replace|debug|tls|tlsverify)$)(?:--[\w-]+|-[itd]*[a-zA-Z])$/;

/** The flags that come before the operand, the operand, and what follows it. */
function operandOf(words: string[], valueFlags: RegExp): [own: string[], operand: string, args: string[]] {
  const [operand = '', ...args] = afterFlags(words, valueFlags);
  return [words.slice(0, words.length - args.length), operand, args];
}

function npx(words: string[]): Found {
  const [own, operand, args] = operandOf(words, npmFlags);
  const packages = flagValues(own, '-p', '--package');
  // Of several packages, the one that gives the command is the server.
  const spec = packages.find((name) => operand && name.includes(operand)) ?? packages.at(-1) ?? operand;
  if (/^(?:tsx|ts-node|vite-node|node|bun)(?:@|$)/.test(spec)) return interpreter(args);
  if (isLocalSpec(spec)) return { code: spec.replace(/^file:/, ''), args };
  return spec ? { ...npmSpec(spec), args } : {};
}

function besideIn(own: string[]): Fetched[] {
  return flagValues(own, '--with', '-w').flatMap((list) => list.split(/,(?=[A-Za-z][^\]]*(?:\[|$))/).map(pythonSpec));
}

function uvx(words: string[]): Found {
  const [own, operand, args] = operandOf(words, uvFlags);
  const spec = flagValues(own, '--from', '--spec')[0] ?? operand;
  if (isLocalSpec(spec)) return { code: spec.replace(/^file:(?:\/\/)?/, ''), args };
  return spec ? { ...pythonSpec(spec), args, beside: besideIn(own) } : {};
}

function uv(words: string[]): Found {
  const [before, subcommand, rest] = operandOf(words, uvFlags);
  if (subcommand === 'tool' && rest[0] === 'run') return uvx(rest.slice(1));
  if (subcommand !== 'run') return {};
  const [own, operand, args] = operandOf(rest, uvFlags);
  const given = (flag: string): string | undefined => flagValues([...before, ...own], flag)[0];
  const script = [operand, ...args].find((word) => word.endsWith('.py'));
  const folder = given('--directory');
  return { code: given('--project') ?? script ?? '.', args, beside: besideIn(own), ...(folder && { folder }) };
}

function packageManager(words: string[], fetches: RegExp): Found {
  const [own, subcommand, rest] = operandOf(words, npmFlags);
  if (fetches.test(subcommand)) return npx([...own.slice(0, -1), ...rest]);
  const script = [subcommand, ...rest].find((word) => /\.[cm]?[jt]sx?$/.test(word));
  return { code: script ?? flagValues(words, '--prefix', '--dir', '-C', '--cwd')[0] ?? '.' };
}

function interpreter(words: string[]): Found {
  const [own, operand, args] = operandOf(words, nodeFlags);
  if (own.some((flag) => /^(?:-[mcep]|--eval)$/.test(flag))) return { args };
  if (/(?:^|[\\/])npx-cli\.js$/.test(operand)) return npx(args);
  if (operand.startsWith('npm:')) return { ...npmSpec(operand), args };
  return operand && !operand.includes('://') ? { code: operand, args } : {};
}

function container(words: string[]): Found {
  const rest = afterFlags(words, dockerValueFlags);
  const start = rest[0] === 'container' ? 1 : 0;
  if (rest[start] !== 'run') return {};
  const [, image, args] = operandOf(rest.slice(start + 1), dockerValueFlags);
  return image ? { ...imageSpec(image), args } : {};
}

function dnx(words: string[]): Found {
  const [, spec, args] = operandOf(words, flags('version source add-source configfile'));
  const own = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined);
  return { ...atVersion('nuget', spec, flagValues(own, '--version')[0]), args };
}

function dotnet([first = '', ...rest]: string[]): Found {
  if (first === 'dnx') return dnx(rest);
  if (first === 'tool') return rest[0] === 'exec' ? dnx(rest.slice(1)) : {};
  return { code: first === 'run' ? (flagValues(rest, '--project')[0] ?? '.') : first === 'exec' ? rest[0] : first };
}

function go([subcommand, ...rest]: string[]): Found {
  const [, spec, args] = operandOf(rest, /^-(?:C|tags|ldflags|mod)$/);
  if (subcommand !== 'run') return {};
  return spec.includes('@') ? { ...atVersion('golang', spec), args } : { code: isLocalSpec(spec) ? spec : '.', args };
}

const launchers: [program: RegExp, read: (words: string[]) => Found][] = [
  [/^(?:npx|bunx|pnpx)$/, npx],
  [/^npm$/, (words) => packageManager(words, /^(?:exec|x)$/)],
  [/^(?:pnpm|yarn)$/, (words) => packageManager(words, /^dlx$/)],
  [/^bun$/, (words) => packageManager(words, /^x$/)],
  [/^uvx$/, uvx],
  [/^uv$/, uv],
  [/^pipx$/, (words) => (words[0] === 'run' ? uvx(words.slice(1)) : {})],
  [
    /^(?:poetry|pdm|pipenv|bundle|cargo)$/,
    (words) => ({ code: flagValues(words, '-C', '--directory', '--manifest-path')[0] ?? '.' }),
  ],
  [/^(?:docker|podman|nerdctl|finch|container)$/, container],
  [/^(?:node|tsx|ts-node|pythonw?[\d.]*|py|ruby|php)$/, interpreter],
  [/^deno$/, (words) => interpreter(words[0] === 'run' ? words.slice(1) : words)],
  [/^javaw?$/, (words) => ({ code: flagValues(words, '-jar')[0] })],
  [/^dnx$/, dnx],
  [/^dotnet$/, dotnet],
  [/^go$/, go],
];

export function launchOf(command: readonly string[]): Launch {
  const { words, folder } = unwrap(command);
  const [program = '', ...args] = words;
  const read = launchers.find(([name]) => name.test(programName(program)))?.[1];
  const isPath = /[\\/]/.test(program) && !/^(?:(?:ba|z)?sh|cmd|powershell|pwsh|wsl|ssh)$/.test(programName(program));
  const script = /^(?:ba|z)?sh$/.test(programName(program)) ? afterFlags(args, /^-o$/)[0] : undefined;
  const found = read?.(args) ?? { code: isPath ? program : script };
  return { registry: null, package: null, version: null, unpinned: false, program, args, folder, ...found };
}
