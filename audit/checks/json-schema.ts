import { isRecord } from '../../model/lists.ts';
import type { JsonObject } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import { count, firstFault, flag, listOf, mapOf, type Shape, shape, text } from './shapes.ts';

/**
 * Whether a JSON Schema is well formed. Compiling a meta-schema takes a validator longer than a whole probe, so the
 * keywords are listed here, and a test holds them to Ajv's verdicts.
 */

const dialects = new Map([
  ['json-schema.org/draft/2020-12/schema', 2020],
  ['json-schema.org/draft/2019-09/schema', 2019],
  ['json-schema.org/draft-07/schema', 7],
  ['json-schema.org/draft-06/schema', 6],
  ['json-schema.org/draft-04/schema', 4],
]);

/** Undefined for one that is not known. */
export function dialectOf(schema: JsonObject): number | undefined {
  return typeof schema.$schema === 'string' ? dialects.get(schema.$schema.replace(/^https?:\/\/|#$/g, '')) : 2020;
}

const typeNames: Json[] = ['array', 'boolean', 'integer', 'null', 'number', 'object', 'string'];
const isSet = (value: Json): value is Json[] => Array.isArray(value) && new Set(value).size === value.length;
const number = shape('a number', (value) => typeof value === 'number');
const list = shape('a list', Array.isArray);
const names = shape(
  'a list of distinct names',
  (value) => isSet(value) && value.every((name) => typeof name === 'string'),
);
const type = shape('a JSON Schema type', (value) =>
  isSet(value) ? value.length > 0 && value.every((name) => typeNames.includes(name)) : typeNames.includes(value),
);

function each(keywords: string, keyword: Shape): [string, Shape][] {
  return keywords.split(' ').map((name) => [name, keyword]);
}

function schemaShape(dialect: number): Shape {
  const schema: Shape = (value, path) =>
    isRecord(value)
      ? firstFault(Object.entries(value), ([name, child]) => keywords.get(name)?.(child, `${path}.${name}`))
      : shape('a schema', (other) => typeof other === 'boolean')(value, path);
  const schemas: Shape = (value, path) =>
    Array.isArray(value) && value.length === 0 ? `${path} is empty` : listOf(schema)(value, path);
  const unlessList =
    (inList: Shape): Shape =>
    (value, path) =>
      (Array.isArray(value) ? inList : schema)(value, path);
  const since = (first: number, entries: [string, Shape][]): [string, Shape][] => (dialect >= first ? entries : []);
  const keywords: Map<string, Shape> = new Map([
    ...each('$ref $schema title description pattern format', text),
    ...each('maximum minimum', number),
    ...each('exclusiveMaximum exclusiveMinimum', dialect === 4 ? flag : number),
    ...each('maxLength minLength maxItems minItems maxProperties minProperties', count),
    ...each('additionalProperties not', schema),
    ...each('allOf anyOf oneOf', schemas),
    ...each('properties patternProperties definitions', mapOf(schema)),
    ['type', type],
    ['enum', list],
    ['required', names],
    ['uniqueItems', flag],
    ['multipleOf', shape('a number above 0', (value) => typeof value === 'number' && value > 0)],
    ['dependencies', mapOf(unlessList(names))],
    ['items', dialect === 2020 ? schema : unlessList(schemas)],
    ...each(dialect === 2020 ? 'items' : 'additionalItems', schema),
    ...since(6, [...each('contains propertyNames', schema), ['$id', text], ['examples', list]]),
    ...since(7, [
      ...each('if then else', schema),
      ...each('$comment contentMediaType contentEncoding', text),
      ...each('readOnly writeOnly', flag),
    ]),
    ...since(2019, [
      ...each('unevaluatedItems unevaluatedProperties contentSchema', schema),
      ...each('$defs dependentSchemas', mapOf(schema)),
      ...each('maxContains minContains', count),
      ['dependentRequired', mapOf(names)],
      ['deprecated', flag],
      ['$anchor', text],
    ]),
    ...since(2020, [['prefixItems', schemas], ...each('$dynamicRef $dynamicAnchor', text)]),
  ]);
  return schema;
}

const shapes = new Map<number, Shape>();

/** The first fault. No `$ref` is followed. */
export function schemaFault(schema: Json, dialect: number, path: string): string | undefined {
  const found = shapes.get(dialect) ?? schemaShape(dialect);
  shapes.set(dialect, found);
  return found(schema, path);
}
