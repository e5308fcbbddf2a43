import type { Plan } from '../../model/plan.ts';
import { at, objectOf, stringsOf, tasksExtension } from '../../model/reply.ts';
import { mirroredParams } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';

export interface Offered {
  server: Plan['server'];
  capabilities: Json | undefined;
  tools: Json[];
}

const keyArgument = /idempoten|dedup|^key$|^(?:client_?)?(?:request|order)_?(?:id|key)$/i;
const handleArgument = /handle|[a-z]Id$|_id$/;
const makesHandle = /(?:^|[_.-])(?:open|create|start|begin|new)/i;
const countsEffects = /count|list|total/i;
const mostPerSection = 3;

/** JSON is YAML too, and keeps whatever the server calls its tools on one line and in quotes. */
function quote(value: unknown): string {
  return JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, '');
}

function nameOf(tool: Json | undefined): string {
  return String(at(tool, 'name') ?? 'TOOL');
}

function argumentsOf(tool: Json | undefined): [string, Json][] {
  return Object.entries(objectOf(at(tool, 'inputSchema', 'properties')) ?? {});
}

function argumentLike(tool: Json, pattern: RegExp): string | undefined {
  return argumentsOf(tool).find(([name]) => pattern.test(name))?.[0];
}

/** A server's own default is not used: it could name one of the user's variables. */
function sampleOf(schema: Json): Json {
  const samples: Record<string, Json> = { integer: 1, number: 1, boolean: false, array: [], object: {} };
  return at(samples, String(at(schema, 'type'))) ?? 'FILL IN';
}

function callOf(tool: Json | undefined, given: Record<string, Json> = {}): string {
  const required = stringsOf(at(tool, 'inputSchema', 'required'));
  const needed = argumentsOf(tool).filter(([name]) => required.includes(name));
  const values = Object.entries({
    ...Object.fromEntries(needed.map(([name, schema]) => [name, sampleOf(schema)])),
    ...given,
  });
  const listed = values
    .map(([name, value]) => `${/^[a-z]\w*$/i.test(name) ? name : quote(name)}: ${quote(value)}`)
    .join(', ');
  return `{ tool: ${quote(nameOf(tool))}${listed && `, arguments: { ${listed} }`} }`;
}

function commented(about: string, lines: string[]): string[] {
  return ['', `# ${about}`, ...lines.map((line) => `# ${line}`)];
}

/** A plan to start from. Its calls are guesses from names and annotations, so each is a comment until a person takes it. */
export function draftPlan({ server, capabilities, tools }: Offered): string {
  const reads = tools.filter((tool) => at(tool, 'annotations', 'readOnlyHint') === true);
  const writes = tools.filter((tool) => !reads.includes(tool));
  const witness = [
    `    witness: ${callOf(reads.find((tool) => countsEffects.test(nameOf(tool))))}`,
    '    at: /structuredContent/count',
  ];
  const some = (found: Json[]): (Json | undefined)[] =>
    found.length > 0 ? found.slice(0, mostPerSection) : [undefined];
  const keyed = (tool: Json | undefined): string => {
    const key = tool && argumentLike(tool, keyArgument);
    return callOf(tool, key ? { [key]: '${unique}' } : {});
  };
  const withKeyFirst = writes.toSorted(
    (left, right) => Number(!argumentLike(left, keyArgument)) - Number(!argumentLike(right, keyArgument)),
  );
  const handles = some(tools.filter((tool) => argumentLike(tool, handleArgument))).flatMap((use) => {
    const name = (use && argumentLike(use, handleArgument)) || 'id';
    const create =
      tools.find((tool) => tool !== use && at(tool, 'outputSchema', 'properties', name)) ??
      tools.find((tool) => makesHandle.test(nameOf(tool)));
    const lines = [
      `at: ${quote(`/structuredContent/${name}`)}`,
      `use: ${callOf(use, { [name]: '${handle}' })}`,
      '# expiry: { afterSeconds: N } with its lifetime, or expiry: never',
    ];
    return [`  - create: ${callOf(create)}`, ...lines.map((line) => `    ${line}`)];
  });
  const mirroring = tools.filter((tool) => mirroredParams(at(tool, 'inputSchema')).length > 0);
  const read = callOf(reads[0]);

  return [
    '# Nothing runs while this is a draft. Uncomment and complete what applies, then remove the next line.',
    'draft: true',
    `server: ${quote(server)}`,
    ...commented('Two users who must not see what belongs to each other.', [
      'identities:',
      ...['first', 'second'].map((name) => {
        const variable = `\${env:${name.toUpperCase()}_TOKEN}`;
        return `  ${name}: { ${typeof server === 'string' ? `headers: { Authorization: "Bearer ${variable}" }` : `env: { TOKEN: "${variable}" }`} }`;
      }),
    ]),
    ...commented('A call that makes a handle, and one that uses it.', ['handles:', ...handles]),
    ...commented('Each of these writes really runs, several times.', [
      'retries:',
      ...some(withKeyFirst).flatMap((tool) => [`  - call: ${keyed(tool)}`, ...witness]),
    ]),
    ...commented('A call that asks for approval. It really runs, several times.', [
      'inputs:',
      `  - call: ${keyed(withKeyFirst[0])}`,
      '    answers: { "*": { confirm: true } }',
      '    other: { arguments: { NAME: ANOTHER VALUE } }',
      '    expiry: { afterSeconds: 60 }',
      ...witness,
    ]),
    ...(mirroring.length > 0
      ? commented('Give the arguments that are mirrored into headers.', [
          'paramHeaders:',
          ...some(mirroring).map((tool) => `  - call: ${keyed(tool)}`),
        ])
      : []),
    ...(at(capabilities, 'extensions', tasksExtension)
      ? commented('A call that starts a task.', ['tasks:', '  - call: { tool: TOOL }'])
      : []),
    ...commented('A slow call, and a witness that counts the work it does.', [
      'cancellations:',
      '  - call: { tool: TOOL }',
      ...witness,
      'progress:',
      '  - call: { tool: TOOL }',
    ]),
    ...commented('A call that changes a resource.', [
      'subscriptions:',
      '  - { trigger: { tool: TOOL }, resource: URI }',
    ]),
    ...commented('A resource that differs from user to user.', ['privateReads:', '  - resource: URI']),
    ...commented('Tokens that must be refused.', [
      'tokens:',
      '  otherAudience: { headers: { Authorization: "Bearer ${env:OTHER_AUDIENCE_TOKEN}" } }',
      '  expired: { headers: { Authorization: "Bearer ${env:EXPIRED_TOKEN}" } }',
    ]),
    ...commented("Point the server's downstream address and OTLP exporter at these ports.", [
      `downstream: { listen: 4319, call: ${read} }`,
      `tracing: { listen: 4318, call: ${read} }`,
    ]),
    ...commented('The same valid calls, over the legacy path.', [`rollback: { calls: [${read}] }`]),
    ...commented('What this server does not have, and why.', [
      'absent:',
      `  ${writes.length === 0 ? 'writes: Every tool only reads' : 'handles: No tool returns one'}`,
    ]),
    '',
    `# Its tools: ${tools.map((tool) => quote(nameOf(tool))).join(', ') || 'none'}`,
    '',
  ].join('\n');
}
