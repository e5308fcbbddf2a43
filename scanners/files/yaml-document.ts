import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { UserError } from '../../model/errors.ts';

export type YamlPath = readonly (string | number)[];

export interface YamlDocument<Value> {
  value: Value;
  /** Refuses the file, naming the line that this path is on. */
  fail(path: YamlPath, message: string): never;
}

/**
 * Reads a YAML (or JSON) file that a person wrote. Errors name the line and never quote it, as it may hold a secret.
 * With `numbersAsText`, a version such as 1.10 stays as it was typed.
 */
export function readYamlDocument<Value>(
  text: string,
  fileName: string,
  schema: z.ZodType<Value>,
  { numbersAsText = false } = {},
): YamlDocument<Value> {
  const lines = new LineCounter();
  const refuse = (offset: number, message: string): never => {
    throw new UserError(`${fileName}, line ${Math.max(1, lines.linePos(offset).line)}: ${message.replace(/\.$/, '')}.`);
  };
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
    logLevel: 'error',
  });
  const [syntaxError] = document.errors;
  if (syntaxError)
    refuse(syntaxError.pos[0], `this is not valid YAML (${syntaxError.code.toLowerCase().replaceAll('_', ' ')})`);
  visit(document, {
    Scalar(_, node) {
      if (numbersAsText && typeof node.value === 'number') node.value = node.source;
    },
    // The parser's own check for repeated keys takes quadratic time.
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) refuse(key.range?.[0] ?? 0, `"${key.value}" is given twice`);
        seen.add(key.value);
      }
    },
  });
  const fail = (path: YamlPath, message: string): never => refuse(offsetOf(document, path), message);
  let plain: unknown;
  try {
    // JSON has no cycles, so the round trip refuses an alias that refers to itself.
    plain = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 100_000 })));
  } catch {
    refuse(0, 'an alias (*name) is not defined, refers to itself or expands too far');
  }
  const parsed = schema.safeParse(plain, { error: ({ input }) => (input === undefined ? 'it is missing' : undefined) });
  if (parsed.success) return { value: parsed.data, fail };
  const issue =
    parsed.error.issues.find(({ code }) => code === 'unrecognized_keys') ??
    (parsed.error.issues[0] as z.core.$ZodIssue);
  const path = issue.path.filter((step) => typeof step !== 'symbol');
  if (issue.code === 'unrecognized_keys')
    return fail([...path, ...issue.keys.slice(0, 1)], `"${issue.keys[0]}" is not a known field here`);
  const field = path.findLast((step) => typeof step === 'string');
  return fail(
    path,
    `${field ? `"${field}"` : 'the file'} is not valid: ${issue.message.replace(/^Invalid \w+: /, '')}`,
  );
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(document: Document, path: YamlPath): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path[depth - 1])?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
