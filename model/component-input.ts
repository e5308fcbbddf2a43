import { z } from 'zod';
import { typedFields } from './fields.ts';
import { componentKinds, transports } from './vocabulary.ts';

const isBlank = (value: unknown): boolean => typeof value === 'string' && value.trim() === '';

/** Left out, a field stays as it is. Null or blank takes back what was entered. */
function optional<Schema extends z.ZodType>(
  schema: Schema,
  tidy: (text: string) => unknown = (text) => text,
): z.ZodOptional<z.ZodType<z.output<Schema> | null>> {
  const tidied = (value: unknown): unknown =>
    isBlank(value) ? null : typeof value === 'string' ? tidy(value.trim()) : value;
  return z.preprocess(tidied, schema.nullable()).optional();
}

const lowerCase = (text: string): string => text.toLowerCase();
const asList = (text: string): string[] => text.split(/[,;\n]/).filter((item) => !isBlank(item));
const asBoolean = (text: string): unknown =>
  /^(y|yes|true|1)$/i.test(text) ? true : /^(n|no|false|0)$/i.test(text) ? false : text;
const transportNames: Record<string, string> = {
  http: 'streamable-http',
  streamablehttp: 'streamable-http',
  sse: 'http+sse',
  httpsse: 'http+sse',
};
const asTransport = (text: string): string => transportNames[lowerCase(text).replace(/[^a-z]/g, '')] ?? lowerCase(text);
const values = z.record(z.string(), z.union([z.string(), z.boolean().transform(String)]));
const revisions = z.array(
  z
    .string()
    .trim()
    .regex(/^\d{4}-\d{2}-\d{2}$/, 'a revision is written like 2026-07-28'),
);

/** A component as a person types it: in the app, in an estate file or in a spreadsheet. */
export const ComponentInput = z.strictObject({
  name: typedFields.name,
  kind: optional(z.enum(componentKinds), lowerCase),
  url: optional(z.string().max(8000)),
  headers: optional(values),
  /** A command line, or its words. */
  command: optional(z.union([z.string(), z.array(z.string()).min(1)])),
  cwd: optional(z.string()),
  env: optional(values),
  repository: optional(typedFields.repository),
  /** Servers, by name, `name@environment`, URL or id. */
  uses: optional(typedFields.tools, asList),
  environment: optional(typedFields.environment),
  owner: optional(typedFields.owner),
  classification: optional(typedFields.classification),
  hostApplication: optional(typedFields.hostApplication),
  sdk: optional(typedFields.sdk),
  sdkVersion: optional(typedFields.sdkVersion),
  era: optional(typedFields.era, lowerCase),
  versions: optional(revisions, asList),
  transport: optional(z.enum(transports), asTransport),
  authentication: optional(typedFields.authentication),
  authorizationServer: optional(typedFields.authorizationServer),
  capabilities: optional(typedFields.capabilities, asList),
  extensions: optional(typedFields.extensions, asList),
  tools: optional(typedFields.tools, asList),
  downstream: optional(typedFields.downstream, asList),
  callerNames: optional(typedFields.callerNames, asList),
  notes: optional(typedFields.notes),
  retired: optional(typedFields.retired, asBoolean),
});
export type ComponentInput = z.infer<typeof ComponentInput>;
