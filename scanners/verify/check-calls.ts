import { randomUUID } from 'node:crypto';
import { Ajv, type ErrorObject } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isRecord } from '../../model/lists.ts';
import { type Call, entriesOf, type Plan, sections, varied } from '../../model/plan.ts';
import { at, objectOf } from '../../model/reply.ts';
import { pointAt } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';
import type { YamlPath } from '../files/yaml-document.ts';
import { filled, type Values } from './placeholders.ts';
import type { PlanDocument } from './read-plan.ts';

const options = {
  strict: false,
  validateSchema: false,
  validateFormats: false,
  allErrors: true,
  addUsedSchema: false,
  logger: false,
} as const;
const callFields = ['create', 'use', 'call', 'witness', 'trigger', 'failing'];

function* callsIn(plan: Plan): Generator<[Call, YamlPath]> {
  for (const section of sections) {
    for (const [index, entry] of (entriesOf(plan, section) as Record<string, unknown>[]).entries()) {
      const path = Array.isArray(plan[section]) ? [section, index] : [section];
      for (const field of callFields) if (entry[field]) yield [entry[field] as Call, [...path, field]];
      for (const field of ['other', 'expiry']) {
        if (isRecord(entry[field]))
          yield [varied((entry.call ?? entry.create) as Call, entry[field]), [...path, field]];
      }
    }
  }
  if (plan.tokens?.underScoped?.call) yield [plan.tokens.underScoped.call, ['tokens', 'underScoped', 'call']];
  for (const [index, call] of (plan.rollback?.calls ?? []).entries()) yield [call, ['rollback', 'calls', index]];
}

/** Refuses, with its line, a call to a tool that the server lacks, or whose arguments break the tool's schema. */
export function checkCalls({ value: plan, fail }: PlanDocument, tools: readonly Json[], values: Values): void {
  const byName = new Map(tools.map((tool) => [String(at(tool, 'name')), tool]));
  const validators = { old: new Ajv(options), current: new Ajv2020(options) };
  const faultsOf = (schema: object, given: Json): ErrorObject[] => {
    const isOld = '$schema' in schema && String(schema.$schema).includes('draft-0');
    try {
      const validate = validators[isOld ? 'old' : 'current'].compile(schema);
      return validate(given) ? [] : (validate.errors ?? []);
    } catch {
      // A schema that cannot be compiled is the probe's finding, and no fault of the plan.
      return [];
    }
  };

  for (const [call, path] of callsIn(plan)) {
    const tool = byName.get(call.tool);
    const offered = byName.size > 0 ? `; it has ${listed([...byName.keys()], 12)}` : '';
    if (!tool) fail([...path, 'tool'], `the server has no tool "${call.tool}"${offered}`);
    if (path.at(-1) === 'witness' && at(tool, 'annotations', 'readOnlyHint') === false) {
      fail([...path, 'tool'], `a witness must be read-only, and the server says that "${call.tool}" is not`);
    }
    if (path.at(-1) === 'failing') continue;
    const given = filled(call.arguments ?? {}, { ...values, '${unique}': randomUUID() });
    const fault = faultsOf(objectOf(at(tool, 'inputSchema')) ?? {}, given).find(({ instancePath }) => {
      const value = pointAt(given, instancePath);
      return typeof value !== 'string' || !value.includes('${handle}');
    });
    if (!fault) continue;
    const inside = [...fault.instancePath.split('/').slice(1), ...[fault.params.additionalProperty ?? []].flat()];
    const subject = inside.length > 0 ? `the argument "${inside.join('.')}"` : 'the arguments';
    const rule = fault.params.additionalProperty ? 'is not one that it takes' : fault.message;
    fail([...path, 'arguments', ...inside], `for the tool "${call.tool}", ${subject} ${rule}`);
  }
}
