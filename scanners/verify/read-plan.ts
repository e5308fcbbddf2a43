import { messageOf } from '../../model/errors.ts';
import { isRecord } from '../../model/lists.ts';
import { entriesOf, Plan, varied } from '../../model/plan.ts';
import { readYamlDocument, type YamlDocument, type YamlPath } from '../files/yaml-document.ts';
import { redactText } from '../secrets/redact.ts';
import { isSecretName, reference } from '../secrets/redact-shapes.ts';
import { resolveTexts } from '../secrets/resolve-variables.ts';
import { filled, placeholders, type Values } from './placeholders.ts';

export type PlanDocument = YamlDocument<Plan>;

/** Every text in a value, with its path. */
export function* textsIn(value: unknown, path: YamlPath = []): Generator<[string, YamlPath]> {
  if (typeof value === 'string') yield [value, path];
  else if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* textsIn(item, [...path, index]);
  else if (isRecord(value)) for (const [key, item] of Object.entries(value)) yield* textsIn(item, [...path, key]);
}

/** Refuses, with its line, whatever is wrong in a plan that can be seen without the server. */
export function readPlan(text: string, fileName: string): PlanDocument {
  const document = readYamlDocument(text, fileName, Plan);
  const { value: plan, fail } = document;
  for (const name of Object.keys(plan.identities ?? {})) {
    if (/^\d+$/.test(name)) fail(['identities', name], 'name an identity with a word, since numbers lose their order');
  }
  for (const [index, { use }] of entriesOf(plan, 'handles').entries()) {
    if (!JSON.stringify(use).includes('${handle}'))
      fail(['handles', index, 'use'], '"use" has no ${handle} among its arguments');
  }
  for (const section of ['inputs', 'paramHeaders'] as const) {
    for (const [index, { witness, at }] of entriesOf(plan, section).entries()) {
      if (!witness !== !at) fail([section, index], '"witness" and "at" go together');
    }
  }
  for (const [index, { call, other }] of entriesOf(plan, 'inputs').entries()) {
    const isSame = other && JSON.stringify(varied(call, other)) === JSON.stringify(varied(call, {}));
    if (isSame) fail(['inputs', index, 'other'], '"other" is the same as the call: change an argument or the tool');
  }
  for (const [index, { resource, list }] of entriesOf(plan, 'subscriptions').entries()) {
    if (!resource === !list) fail(['subscriptions', index], 'give either the "resource" or the "list" that changes');
  }
  for (const [each, path] of textsIn(plan)) {
    const isInUse = path[0] === 'handles' && path[2] === 'use';
    if (each.includes('${handle}') && !isInUse) fail(path, '${handle} has a value only under "use"');
  }
  return document;
}

export async function valuesIn(text: string, known: Values = {}): Promise<Values> {
  const named = [...text.matchAll(reference)].map(([whole]) => whole);
  const wanted = named.filter((whole) => !placeholders.includes(whole) && !(whole in known));
  return Object.fromEntries((await resolveTexts(wanted)).map((value, index) => [wanted[index], value]));
}

/** The value of each variable and stored credential that the plan names. */
export async function resolvePlan({ value: plan, fail }: PlanDocument): Promise<Values> {
  if (plan.draft) fail(['draft'], 'this is a draft: complete its calls, then remove "draft: true"');
  const values: Record<string, string> = {};
  for (const [text, path] of textsIn({ ...plan, absent: undefined })) {
    Object.assign(
      values,
      await valuesIn(text, values).catch((error) => fail(path, messageOf(error).replace(/^N/, 'n'))),
    );
    const isAddress = ['replicas', 'gateway'].includes(String(path[0])) || path.join() === 'rollback,url';
    if (isAddress && !URL.canParse(filled(text, values))) fail(path, 'this is not a URL');
  }
  const [first, second] = Object.entries(plan.identities ?? {});
  const [one, two] = [first, second].map((identity) => JSON.stringify(filled({ ...identity?.[1] }, values)));
  if (second && one === two) fail(['identities', second[0]], 'both identities have the same credentials');
  return values;
}

/** For a plan that the app is about to store. */
export function refuseWrittenSecrets({ value: plan, fail }: PlanDocument): void {
  for (const [text, path] of textsIn(plan)) {
    const isCredential = ['headers', 'env'].includes(String(path.at(-2))) && isSecretName(String(path.at(-1)));
    const rest = text.replace(reference, (_, __, fallback = '') => fallback);
    if (isCredential ? !/^(?:[A-Za-z]+ |\w+=)?\s*$/.test(rest) : redactText(text) !== text) {
      fail(path, 'a saved plan holds no secret, so name it as ${env:NAME} or ${keychain:NAME}');
    }
  }
}
