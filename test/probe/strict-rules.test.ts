import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import Ajv2019 from 'ajv/dist/2019.js';
import Ajv2020 from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schemaFault } from '../../audit/checks/json-schema.ts';
import { envelopeFault } from '../../audit/checks/replies.ts';
import {
  cacheHintsShape,
  discoverShape,
  inputSchemaShape,
  listShape,
  resultTypeShape,
  serverInfoShape,
} from '../../audit/checks/shapes.ts';
import { lists } from '../../model/probe-steps.ts';
import { modernRequest } from '../../scanners/wire/messages.ts';
import { meta, soundReply } from './sound-server.mjs';

const kinds = [
  ['DiscoverResult', 'server/discover', discoverShape],
  ...lists.map(({ method, key }) => [`List${key[0].toUpperCase()}${key.slice(1)}Result`, method, listShape(key)]),
];

function isAccepted(shape, result) {
  const shapes = [
    shape,
    resultTypeShape,
    cacheHintsShape,
    ...(result._meta?.[meta('serverInfo')] === undefined ? [] : [serverInfoShape]),
  ];
  return (
    !shapes.some((each) => each(result, '')) && !result.tools?.some((tool) => inputSchemaShape(tool.inputSchema, ''))
  );
}

const ownExample = (method) => soundReply({ body: modernRequest(method).body }).messages[0].result;

/** Every copy with one value removed, or replaced by one of another kind. */
function* mutationsOf(value) {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    for (const other of [undefined, null, -1, 1.5, 'complete', true, [], {}, ...mutationsOf(child)]) {
      yield JSON.parse(JSON.stringify(Object.assign(structuredClone(value), { [key]: other })));
    }
  }
}

test.each(kinds)('a %s needs each of its required fields', (_, method, shape) => {
  const result = ownExample(method);
  expect(isAccepted(shape, result)).toBe(true);
  for (const key of Object.keys(result).filter((name) => !/^(?:_meta|nextCursor)$/.test(name))) {
    expect(isAccepted(shape, { ...result, [key]: undefined }), key).toBe(false);
  }
});

test.each([
  [2020, Ajv2020],
  [2019, Ajv2019],
  [7, Ajv],
])('a schema is well formed in dialect %s exactly where Ajv says so', (dialect, Validator) => {
  const ajv = new Validator({ validateFormats: false });
  const keyword = fc.constantFrom(
    ...'type properties items prefixItems additionalItems required anyOf not if $defs definitions dependencies dependentRequired minimum exclusiveMinimum minLength multipleOf pattern const examples uniqueItems deprecated additionalProperties unevaluatedProperties description $ref x-own'.split(
      ' ',
    ),
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie('value'), { maxKeys: 2, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('string', 'int', 0, 2, -1, 1.5, true, null),
      tie('schema'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
  }));
  fc.assert(
    fc.property(schema, (each) => (schemaFault(each, dialect, '') === undefined) === ajv.validateSchema(each)),
    { numRuns: 3000 },
  );
});

// The official schemas are not ours to ship. MCP_SPEC_DIR names a folder with 2026-07-28.schema.json and examples/.
const spec = process.env.MCP_SPEC_DIR;
if (spec) {
  const read = (...path) => JSON.parse(readFileSync(join(spec, ...path), 'utf8'));
  const examplesOf = (name) => readdirSync(join(spec, 'examples', name)).map((file) => read('examples', name, file));
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(read('2026-07-28.schema.json'), 'spec');
  const isOfficial = (name, value) => ajv.validate(`spec#/$defs/${name}`, value);

  test.each(kinds)(
    'the rules for %s agree with the official schema, on its examples and all their mutations',
    (name, method, shape) => {
      const withTools = name === 'ListToolsResult' ? [{ ...ownExample(method), tools: examplesOf('Tool') }] : [];
      for (const example of [...examplesOf(name), ...withTools, ownExample(method)]) {
        expect(isAccepted(shape, example)).toBe(true);
        const differing = [...mutationsOf(example)].filter(
          (each) => isAccepted(shape, each) !== isOfficial(name, each),
        );
        expect(differing.slice(0, 1)).toEqual([]);
      }
    },
  );

  test("the official examples of responses and tools break no rule, and the probe's own requests are valid", () => {
    const names = readdirSync(join(spec, 'examples')).filter((name) => /(?:Response|Error)$/.test(name));
    const answers = names.flatMap(examplesOf).filter((example) => example.jsonrpc);
    expect(answers.length).toBeGreaterThan(10);
    for (const answer of answers) {
      expect(
        envelopeFault({ request: { body: { id: answer.id } }, response: { status: null, messages: [answer] } }),
      ).toBe(false);
    }
    for (const { inputSchema } of examplesOf('Tool')) expect(schemaFault(inputSchema, 2020, '')).toBeUndefined();
    for (const [name, method] of kinds)
      expect(isOfficial(name.replace('Result', 'Request'), modernRequest(method).body)).toBe(true);
  });
}
