import type { VariableStyle } from '../../knowledge/hosts-configs.ts';

/** What `${workspaceFolder}` and its like stand for. A list can fill several arguments. */
export type KnownValues = Readonly<Record<string, string | string[] | undefined>>;

const rewrites: Record<VariableStyle, (text: string) => string> = {
  '${NAME}': (text) => text.replace(/\$\{(?!workspace|userHome)(\w+)(?=\}|:-)/g, '${env:$1'),
  // Only a whole value or an upper-case name, so that the end of `pa$sword` is not taken for one and shown.
  $NAME: (text) => text.replace(/^\$([A-Za-z_]\w*)$|(?<![A-Za-z\d])\$([A-Z_][A-Z\d_]+)\b/g, '${env:$1$2}'),
  '%NAME%': (text) => text.replace(/%([A-Z_][A-Z\d_]{2,})%/g, '${env:$1}'),
  '{env:NAME}': (text) => text.replace(/(?<!\$)\{(env|file):([^{}]{1,200})\}/g, '${$1:$2}'),
  '{{NAME}}': (text) =>
    text
      .replace(/\$\{\{ *secrets\.(\w+) *\}\}/g, '${env:$1}')
      .replace(/\$?\{\{ *(?:inputs\.)?([\w.]+) *\}\}/g, '${input:$1}'),
};

function known(values: KnownValues, name: string): KnownValues[string] {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

/** Fills in paths, and spells every other variable as `${env:NAME}`, `${input:id}` or `${file:path}`. */
export function rewriteVariables(text: string, styles: readonly VariableStyle[], values: KnownValues): string {
  const filled = text
    .replace(/\$\{([\w./-]+)(?::-[^}]{0,200})?\}/g, (whole, name: string) => known(values, name)?.toString() ?? whole)
    .replace(/\$\{(?:localEnv:|env\.)(\w+)\}/g, '${env:$1}')
    .replace(/\$\{user_config\.([\w-]+)\}/g, '${input:$1}');
  return styles.reduce((result, style) => rewrites[style](result), filled);
}

/** An argument that is one variable holding a list becomes that list. */
export function spreadList(argument: string, values: KnownValues): string[] {
  const value = known(values, /^\$\{([\w.-]+)\}$/.exec(argument)?.[1] ?? '');
  return Array.isArray(value) ? value : [argument];
}

export function pathValues(home: string | null, project: string | null): KnownValues {
  const separator = /^[A-Za-z]:/.test(home ?? project ?? '') ? '\\' : '/';
  const folders = ['workspaceFolder', 'workspaceRoot', 'workspacePath', 'CLAUDE_PROJECT_DIR'];
  return {
    '/': separator,
    pathSeparator: separator,
    userHome: home ?? '${env:HOME}',
    workspaceFolderBasename: project?.split('/').at(-1),
    ...Object.fromEntries(folders.map((name) => [name, project ?? undefined])),
  };
}
