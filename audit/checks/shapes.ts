import { isRecord } from '../../model/lists.ts';
import type { List } from '../../model/probe-steps.ts';
import { metaPrefix } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';

/** The results of revision 2026-07-28, strictly. The SDKs' public schemas let required fields be absent. */

/** Gives the first fault of a value, such as "tools[2].name is not text". */
export type Shape = (value: Json | undefined, path: string) => string | undefined;

export function shape(words: string, test: (value: Json) => boolean): Shape {
  return (value, path) =>
    value === undefined ? `${path} is missing` : test(value) ? undefined : `${path} is not ${words}`;
}

export const text = shape('text', (value) => typeof value === 'string');
export const flag = shape('true or false', (value) => typeof value === 'boolean');
export const anObject = shape('an object', isRecord);
export const count = shape('a whole number of 0 or more', (value) => Number.isInteger(value) && Number(value) >= 0);

export function oneOf(...choices: string[]): Shape {
  return shape(choices.map((choice) => `"${choice}"`).join(' or '), (value) => choices.includes(value as string));
}

export function firstFault<Item>(
  items: Iterable<Item>,
  faultOf: (item: Item) => string | undefined,
): string | undefined {
  for (const item of items) {
    const fault = faultOf(item);
    if (fault) return fault;
  }
  return undefined;
}

export function listOf(item: Shape): Shape {
  return (value, path) =>
    Array.isArray(value)
      ? firstFault(value.entries(), ([index, each]) => item(each, `${path}[${index}]`))
      : shape('a list', () => false)(value, path);
}

export function mapOf(item: Shape): Shape {
  return (value, path) =>
    isRecord(value)
      ? firstFault(Object.entries(value), ([key, each]) => item(each, `${path}.${key.length > 80 ? '…' : key}`))
      : anObject(value, path);
}

function object(required: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape {
  const fields = Object.entries({ ...required, ...optional });
  return (value, path) =>
    isRecord(value)
      ? firstFault(fields, ([key, field]) =>
          key in optional && value[key] === undefined ? undefined : field(value[key], path ? `${path}.${key}` : key),
        )
      : anObject(value, path);
}

const icons = listOf(object({ src: text }, { mimeType: text, sizes: listOf(text), theme: oneOf('dark', 'light') }));
const described = { title: text, description: text, icons, _meta: anObject };
const priority = shape('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1);
const annotations = object({}, { audience: listOf(oneOf('assistant', 'user')), lastModified: text, priority });
const hints = { title: text, readOnlyHint: flag, destructiveHint: flag, idempotentHint: flag, openWorldHint: flag };
const changing = object({}, { listChanged: flag });

const items: Record<List['key'], Shape> = {
  tools: object(
    { name: text },
    { ...described, annotations: object({}, hints), outputSchema: object({}, { $schema: text }) },
  ),
  prompts: object(
    { name: text },
    { ...described, arguments: listOf(object({ name: text }, { title: text, description: text, required: flag })) },
  ),
  resources: object(
    { name: text, uri: text },
    { ...described, annotations, mimeType: text, size: shape('a whole number', Number.isInteger) },
  ),
  resourceTemplates: object({ name: text, uriTemplate: text }, { ...described, annotations, mimeType: text }),
};

/** Each field belongs to one of these shapes, so that one mistake fails one check. */
export function listShape(key: List['key']): Shape {
  return object({ [key]: listOf(items[key]) }, { nextCursor: text, _meta: anObject });
}

export const discoverShape = object(
  {
    supportedVersions: listOf(text),
    capabilities: object(
      {},
      {
        tools: changing,
        prompts: changing,
        resources: object({}, { listChanged: flag, subscribe: flag }),
        completions: anObject,
        logging: anObject,
        experimental: mapOf(anObject),
        extensions: mapOf(anObject),
      },
    ),
  },
  { instructions: text, _meta: anObject },
);

export const inputSchemaShape = object({ type: oneOf('object') }, { $schema: text });
export const resultTypeShape = object({ resultType: oneOf('complete') });
export const cacheHintsShape = object({ ttlMs: count, cacheScope: oneOf('public', 'private') });
export const serverInfoShape = object({
  _meta: object({
    [`${metaPrefix}serverInfo`]: object(
      { name: text, version: text },
      { title: text, description: text, icons, websiteUrl: text },
    ),
  }),
});
