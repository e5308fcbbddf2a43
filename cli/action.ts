import type { Command } from 'commander';

export interface CommonOptions {
  register?: string;
  json?: boolean;
}

export interface Invocation<Options = object> {
  /** The operands before `--`. */
  operands: string[];
  /** The user's own command, after `--`. */
  command: string[];
  options: Options & CommonOptions;
}

/** Resolves to 1 where a check failed or a gate is closed. To exit with 2, throw. */
// biome-ignore lint/suspicious/noConfusingVoidType: most actions return nothing
export type Action<Options = object> = (invocation: Invocation<Options>) => Promise<0 | 1 | void>;

/** Loads a command's code only when it runs, which keeps `--help` and every other command quick. */
export function lazily<Options>(load: () => Promise<{ run: Action<Options> }>): (this: Command) => Promise<void> {
  return async function (this: Command): Promise<void> {
    const separator = process.argv.indexOf('--');
    const command = separator === -1 ? [] : process.argv.slice(separator + 1);
    const operands = this.args.slice(0, this.args.length - command.length);
    const options = this.optsWithGlobals() as Options & CommonOptions;
    const { run } = await load();
    process.exitCode = (await run({ operands, command, options })) ?? 0;
  };
}

/** For an option that may be given more than once. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
