import { parse, TomlError } from 'smol-toml';
import { invalid, nestingLimit, withinNesting } from './limits.ts';

export function parseToml(text: string): Record<string, unknown> {
  try {
    return withinNesting(parse(text, { maxDepth: nestingLimit, integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    throw error instanceof TomlError ? invalid('TOML', error.line) : error;
  }
}
