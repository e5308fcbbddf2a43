import { z } from 'zod';

const text = z.string().trim().min(1);
const settings = z.record(z.string(), z.string());
const json = z.record(z.string(), z.json());
const url = z.string().regex(/^(?:https?:\/\/|\$\{)/i, 'expected an http or https URL');
const pointer = z.string().regex(/^\//, 'expected a JSON Pointer, such as /structuredContent/id');
const seconds = z.number().positive().max(3600);
const port = z.union([z.int().min(1).max(65_535), z.string().regex(/^.+:\d+$/)], 'expected a port, or host:port');

function list<Shape extends z.ZodRawShape>(shape: Shape, about: string): z.ZodOptional<z.ZodArray<z.ZodObject<Shape>>> {
  return z.array(z.strictObject(shape)).max(100).optional().describe(about);
}

const Call = z.strictObject({ tool: text, arguments: json.optional() });
const Credentials = z.strictObject({ headers: settings.optional(), env: settings.optional() });
const Expiry = z.strictObject({
  arguments: json.optional().describe('Laid over the arguments of the call, to ask for a short lifetime'),
  afterSeconds: seconds.describe('The lifetime. The run waits this long'),
});
const answers = z.record(z.string(), json).optional().describe('What to fill in for each input request, by key or "*"');
const shared = z.boolean().optional().describe('Any user may use it, by design');
const witnessed = {
  witness: Call.describe('A read-only call that counts effects'),
  at: pointer.describe("Where the count, or a list to count, is in the witness's result"),
  settleSeconds: seconds.optional().describe('How long the witness may lag behind a write'),
};
const maybeWitnessed = { ...witnessed, witness: witnessed.witness.optional(), at: witnessed.at.optional() };

export const absentees = [
  'handles',
  'writes',
  'slowCalls',
  'input',
  'tasks',
  'subscriptions',
  'privateData',
  'authorization',
  'downstream',
  'tracing',
] as const;
export type Absentee = (typeof absentees)[number];

export const Plan = z.strictObject({
  draft: z.boolean().optional().describe('A draft runs nothing. Remove this once every call is as you want it'),
  server: z
    .union(
      [text, z.strictObject({ command: z.array(z.string()).min(1), cwd: text.optional(), env: settings.optional() })],
      'expected a URL, a name, or { command: [...], cwd, env }',
    )
    .describe('A URL, a name in the register, or a command'),
  replicas: z.array(url).max(50).optional().describe('The address of each replica'),
  gateway: url.optional().describe('A caching gateway in front of the server'),
  timeoutSeconds: seconds.optional().describe('For one reply, and for a task to finish. 30 unless given'),
  identities: z.record(z.string(), Credentials).optional().describe('Any names. The first two are used, in order'),
  handles: list(
    {
      create: Call,
      at: pointer.describe('Where the handle is in the result'),
      use: Call.describe('A call with ${handle} among its arguments'),
      expiry: z.union([z.literal('never'), Expiry], 'expected never, or { afterSeconds, arguments }').optional(),
      shared,
    },
    'Handles: portable, expiring and bound to their user',
  ),
  retries: list(
    { call: Call, answers, ...witnessed },
    'Writes that are cut and sent again, with ${unique} as their key',
  ),
  cancellations: list({ call: Call, ...witnessed }, 'Slow calls, and a witness that counts the work they do'),
  paramHeaders: list({ call: Call, answers, ...maybeWitnessed }, 'Calls whose arguments are mirrored into headers'),
  inputs: list(
    {
      call: Call,
      answers,
      other: Call.partial().optional().describe('Another tool, or changed arguments, that an approval must not cover'),
      expiry: Expiry.optional(),
      capabilities: z
        .array(z.enum(['roots', 'sampling']))
        .optional()
        .describe('To declare beside elicitation'),
      repeatable: z.boolean().optional().describe('One approval may be used more than once, by design'),
      harmlessState: z.boolean().optional().describe('Changing the state can do no more than fail the request'),
      ...maybeWitnessed,
    },
    'Calls that answer input_required',
  ),
  tasks: list({ call: Call, answers, expiry: Expiry.optional(), shared }, 'Calls that start a task'),
  subscriptions: list(
    {
      trigger: Call,
      resource: text.optional().describe('The resource that the trigger changes'),
      list: z.enum(['tools', 'prompts', 'resources']).optional().describe('Or the list that it changes'),
    },
    'Calls that cause a change notice',
  ),
  progress: list({ call: Call }, 'Calls that report progress'),
  privateReads: list(
    { resource: text, marker: text.optional().describe("Text that only the first identity's copy holds") },
    'Resources that differ from user to user',
  ),
  tokens: z
    .strictObject({
      call: Call.optional().describe('What to send with them. tools/list unless given'),
      otherAudience: Credentials.optional(),
      expired: Credentials.optional(),
      underScoped: Credentials.extend({ call: Call.optional() }).optional(),
    })
    .optional()
    .describe('Tokens that must be refused'),
  downstream: z
    .strictObject({ listen: port, call: Call, reply: z.json().optional() })
    .optional()
    .describe('A recorder that stands in for a service which the server calls'),
  tracing: z
    .strictObject({ listen: port, call: Call, failing: Call.optional(), waitSeconds: seconds.optional() })
    .optional()
    .describe('An OTLP/HTTP receiver that the server exports its spans to'),
  rollback: z
    .strictObject({
      url: url.optional(),
      calls: z.array(Call).max(100).optional(),
      except: z.array(text).optional().describe('Tools that a rollback is known to lose'),
    })
    .optional()
    .describe("Sends the plan's valid calls, and these, over the legacy path"),
  absent: z.partialRecord(z.enum(absentees), text).optional().describe('What this server does not have, each with why'),
});

export type Plan = z.infer<typeof Plan>;
export type Call = z.infer<typeof Call>;
export type Credentials = z.infer<typeof Credentials>;

export const sections = [
  'handles',
  'retries',
  'cancellations',
  'paramHeaders',
  'inputs',
  'tasks',
  'subscriptions',
  'progress',
  'privateReads',
  'tokens',
  'downstream',
  'tracing',
  'rollback',
] as const;
export type Section = (typeof sections)[number];

type ItemOf<Value> = Value extends readonly (infer Item)[] ? Item : Value;
export type Entry<Name extends Section> = ItemOf<NonNullable<Plan[Name]>>;

export function entriesOf<Name extends Section>(plan: Plan, section: Name): Entry<Name>[] {
  return [plan[section] ?? []].flat() as Entry<Name>[];
}

/** The call with more arguments, or another tool's call. */
export function varied(call: Call, change: Partial<Call>): Call {
  if (change.tool && change.tool !== call.tool) return { tool: change.tool, arguments: change.arguments };
  return { tool: call.tool, arguments: { ...call.arguments, ...change.arguments } };
}
