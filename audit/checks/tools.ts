import { compareText, isRecord } from '../../model/lists.ts';
import { at, type JsonObject, objectOf } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Check } from './check.ts';
import type { Evidence } from './evidence.ts';
import { dialectOf, schemaFault } from './json-schema.ts';
import { fail, inconclusive, notApplicable, type Outcome, pass, quoted, unknown, warn, worstOf } from './outcome.ts';
import { inputSchemaShape } from './shapes.ts';

interface Mirrored {
  parameter: string;
  schema: JsonObject;
  /** Reached from the root through `properties` alone. */
  isStatic: boolean;
}

const dataKeywords = ['const', 'default', 'enum', 'examples'];
const mapKeywords = ['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas'];
const sensitive =
  /pass(?:word|wd|phrase)|secret|(?<!page|max|next) token\b|^token\b|api key|private key|credential|authorization|\bssn\b|social security|e ?mail|phone|card number|credit card|\biban\b|birth/;

function mirroredIn(schema: Json | undefined, parameter = '', isStatic = true): Mirrored[] {
  if (Array.isArray(schema)) return schema.flatMap((each) => mirroredIn(each, parameter, false));
  if (!isRecord(schema)) return [];
  const nested = Object.entries(schema).flatMap(([keyword, value]) => {
    if (typeof value !== 'object' || dataKeywords.includes(keyword)) return [];
    if (!mapKeywords.includes(keyword)) return mirroredIn(value, parameter, false);
    return Object.entries(value ?? {}).flatMap(([name, each]) =>
      mirroredIn(each, name, isStatic && keyword === 'properties'),
    );
  });
  return 'x-mcp-header' in schema ? [{ parameter, schema, isStatic: isStatic && parameter !== '' }, ...nested] : nested;
}

/** Judges each listed tool. A pass needs the whole list. */
function overTools(
  evidence: Evidence,
  none: string,
  passed: string,
  judge: (tool: Json, name: string) => Outcome[],
): Outcome {
  const pages = evidence.pages('tools/list');
  const tools = evidence.items('tools/list', 'tools');
  const outcomes = tools.flatMap((tool) => judge(tool, quoted(at(tool, 'name'))));
  if (evidence.capabilities.tools && !evidence.isWhole('tools/list')) {
    outcomes.push(inconclusive(pages.at(-1)) ?? unknown('The list of tools could not be read to its end.'));
  }
  if (outcomes.length === 0) return notApplicable(none);
  const sorted = outcomes.toSorted((left, right) => compareText(left.detail, right.detail));
  return { ...worstOf(sorted, passed), exchanges: pages.slice(0, 3).map(({ id }) => id) };
}

function judgeSchemas(tool: Json, name: string): Outcome[] {
  const rootFault = inputSchemaShape(at(tool, 'inputSchema'), 'inputSchema');
  if (rootFault) return [fail(`Tool ${name}: ${rootFault}.`)];
  return ['inputSchema', 'outputSchema'].flatMap((key) => {
    const schema = objectOf(at(tool, key));
    if (!schema) return [];
    const dialect = dialectOf(schema);
    if (!dialect) return unknown(`Tool ${name} uses the dialect ${quoted(schema.$schema)}, which is not known here.`);
    const fault = schemaFault(schema, dialect, key);
    return fault ? fail(`Tool ${name}: ${fault}.`) : pass('');
  });
}

function judgeMirrored(all: Mirrored[], name: string, broken: typeof fail): Outcome[] {
  const seen = new Set<string>();
  return all.map(({ parameter, schema, isStatic }) => {
    const header = schema['x-mcp-header'];
    const about = `Tool ${name}, parameter ${quoted(parameter)}:`;
    if (typeof header !== 'string' || !/^[\w!#$%&'*+.^`|~-]+$/.test(header))
      return broken(`${about} ${quoted(header)} is no valid header name.`);
    if (seen.has(header.toLowerCase())) return broken(`${about} the header ${quoted(header)} is used twice.`);
    seen.add(header.toLowerCase());
    if (!isStatic) return broken(`${about} it is not reached through "properties" alone.`);
    const choices = Array.isArray(schema.anyOf) ? schema.anyOf.map((choice) => at(choice, 'type')) : undefined;
    const types = [schema.type ?? choices].flat();
    const real = types.filter((type) => type !== 'null');
    if (real.length === 0 || !real.every((type) => type === 'string' || type === 'integer' || type === 'boolean')) {
      return broken(`${about} only a string, integer or boolean may be mirrored.`);
    }
    return types.length > 1
      ? warn(`${about} it may be null or of several types, which some clients reject.`)
      : pass('');
  });
}

function looksSensitive({ parameter, schema }: Mirrored): boolean {
  const words = (name: unknown): string =>
    String(name)
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[^a-z]+/gi, ' ')
      .toLowerCase();
  return [parameter, schema['x-mcp-header'], schema.format].some((name) => sensitive.test(words(name)));
}

const noneMirrored = 'No tool mirrors a parameter into a header.';

export const toolChecks: Check[] = [
  {
    id: 'transport.tool-schemas',
    needs: 'control',
    judge: (evidence) => overTools(evidence, 'It lists no tools.', 'All are valid.', judgeSchemas),
  },
  {
    id: 'transport.x-header-valid',
    needs: 'control',
    judge: (evidence) =>
      overTools(evidence, noneMirrored, 'All are valid.', (tool, name) =>
        judgeMirrored(mirroredIn(at(tool, 'inputSchema')), name, evidence.isHttp ? fail : warn),
      ),
  },
  {
    id: 'transport.x-header-secrets',
    needs: 'control',
    judge: (evidence) =>
      overTools(evidence, noneMirrored, 'None looks sensitive.', (tool, name) =>
        mirroredIn(at(tool, 'inputSchema')).map((mirrored) =>
          looksSensitive(mirrored)
            ? warn(`Tool ${name} mirrors ${quoted(mirrored.parameter)}, which by its name is secret or personal.`)
            : pass(''),
        ),
      ),
  },
];
