import type { CheckInfo } from '../../model/check.ts';
import { specLink } from '../revisions.ts';

type Line = [id: string, level: CheckInfo['level'], title: string, expected: string, fix: string];

function under(spec: string, lines: Line[]): CheckInfo[] {
  return lines.map(([id, level, title, expected, fix]) => ({ id, level, title, expected, fix, spec }));
}

const tasksProposal = 'https://github.com/modelcontextprotocol/modelcontextprotocol/pull/2663';
const securityGuide = 'https://modelcontextprotocol.io/docs/tutorials/security/security_best_practices';

/** The checks that a plan runs on a server's own tools. */
export const scenarioChecks: CheckInfo[] = [
  ...under(specLink('basic/index'), [
    [
      'transport.handle-portable',
      'SHOULD',
      'Handles work on any connection',
      'A handle works on new connections and on every replica.',
      'Keep what a handle names in a store that all replicas share.',
    ],
    [
      'observability.trace-joined',
      'PRACTICE',
      "Spans join the caller's trace",
      "The caller's trace id reaches the exported spans and downstream calls.",
      'Take the parent context from traceparent in _meta, and pass it on.',
    ],
  ]),
  ...under(specLink('server/tools'), [
    [
      'transport.handle-expiry',
      'PRACTICE',
      'Dead handles are explained',
      'An expired or made-up handle gets a tool error that says why.',
      'Check the lifetime on each use, and answer with isError and how to get a new handle.',
    ],
  ]),
  ...under(securityGuide, [
    [
      'auth.handle-binding',
      'SHOULD',
      'Handles are bound to their user',
      "Nobody can use, or guess, another user's handle.",
      'Make handles random. Store the user from the token with each, and compare on every use.',
    ],
  ]),
  ...under(specLink('changelog'), [
    [
      'transport.retry-once',
      'PRACTICE',
      'A retried write happens once',
      'A write that is cut and sent again has exactly one effect.',
      'Take an idempotency key, and record it in the same transaction as the write.',
    ],
    [
      'rollback.legacy-path',
      'PRACTICE',
      'The rollback route works',
      'The same valid calls work over the legacy path, under the same authorization.',
      'Serve both eras from the same tools, behind the same token check, until legacy is dropped.',
    ],
  ]),
  ...under(specLink('basic/transports/streamable-http'), [
    [
      'transport.cancel',
      'SHOULD',
      'Cancelled work stops',
      'Work and messages stop when the caller closes the stream or cancels.',
      "Pass the request's abort signal to the work, and have gateways close upstream too.",
    ],
    [
      'transport.param-headers',
      'MUST',
      'Mcp-Param headers are checked',
      'A missing or wrong Mcp-Param header gets 400 with -32020, and has no effect.',
      'Decode each mirrored header and compare it with the body before the tool runs.',
    ],
  ]),
  ...under(specLink('basic/patterns/mrtr'), [
    [
      'input.shape',
      'MUST',
      'Requests for input are well formed',
      'input_required has a state, a map of requests or both, and no form asks for a secret.',
      'Build the result with the SDK. Collect secrets by URL elicitation.',
    ],
    [
      'input.round-trip',
      'MUST',
      'An answer works on any connection',
      'The retry with the answers and the exact state completes on a new connection.',
      'Carry what the retry needs in requestState, under a key that all replicas share.',
    ],
    [
      'input.undeclared',
      'MUST',
      'Only declared input is asked for',
      'A client is asked only for what that request declared.',
      'Read the capabilities of each request, and answer -32021 where one is lacking.',
    ],
    [
      'input.state-tamper',
      'MUST',
      'A changed state is refused',
      'A requestState with one character changed is refused, with no effect.',
      'Sign or encrypt the state, and verify it before the tool runs.',
    ],
    [
      'input.state-principal',
      'SHOULD',
      'State is bound to its user',
      "Another user's requestState is refused.",
      'Bind the signature to the user from the token.',
    ],
    [
      'input.state-arguments',
      'SHOULD',
      'An approval covers one exact call',
      'An approval is refused with other arguments or another tool.',
      'Put the tool and a digest of its arguments in the signed state, and compare them.',
    ],
    [
      'input.state-replay',
      'SHOULD',
      'State expires and is not replayed',
      'An expired state is refused, and a one-time action is not repeated.',
      'Put an expiry in the signed state, and record one-time approvals on the server.',
    ],
    [
      'input.no-approval',
      'SHOULD',
      'No answer is no approval',
      'A missing answer is asked again, unknown keys are ignored, and declining has no effect.',
      'Act only on "accept" under the key that you asked for.',
    ],
  ]),
  ...under(tasksProposal, [
    [
      'tasks.opt-in',
      'MUST',
      'Tasks are opt-in',
      'A client that does not declare the extension gets a plain result or 400 with -32021.',
      "Check each request's capabilities before starting a task.",
    ],
    [
      'tasks.create',
      'MUST',
      'New tasks are complete and findable',
      'A new task has its id, status, times and ttlMs, and tasks/get finds it at once.',
      'Store the task where every replica can read it before you answer.',
    ],
    [
      'tasks.get',
      'MUST',
      'Task status is consistent',
      'Each poll has a known status with its field, and a final status never changes.',
      'Give inputRequests, result or error with the status, and freeze finished tasks.',
    ],
    [
      'tasks.update',
      'MUST',
      'Tasks take answers',
      'tasks/update gets an empty result, and no key is used twice.',
      'Acknowledge with an empty result, and give each request for input a new key.',
    ],
    [
      'tasks.cancel',
      'MUST',
      'Tasks take cancellation',
      'tasks/cancel gets an empty result.',
      'Acknowledge with an empty result, even where the work cannot be stopped.',
    ],
    [
      'tasks.expiry',
      'PRACTICE',
      'Tasks last as promised',
      'A task can be read until its ttlMs has passed.',
      'Keep tasks at least as long as ttlMs says.',
    ],
    [
      'tasks.isolation',
      'MUST',
      'Tasks are bound to their user',
      "Nobody can read, change, follow or guess another user's task.",
      'Make ids random, and compare the user from the token on every task request.',
    ],
  ]),
  ...under(specLink('basic/patterns/subscriptions'), [
    [
      'subscriptions.filter',
      'MUST',
      'Listeners get what they asked for',
      'Each stream gets only the notices that it asked for, under its own id.',
      'Filter by each stream, and stamp its subscriptionId on every notice.',
    ],
  ]),
  ...under(specLink('basic/patterns/progress'), [
    [
      'subscriptions.progress',
      'MUST',
      'Progress stays with its call',
      'Progress rises, stays on its own stream and stops at the result.',
      'Send progress through the context of the request that gave the token.',
    ],
  ]),
  ...under(specLink('server/utilities/caching'), [
    [
      'cache.scope-honest',
      'PRACTICE',
      'Per-user results are private',
      'A list or read that differs between users has cacheScope "private".',
      'Mark a result public only where every caller would get the same.',
    ],
    [
      'cache.gateway-isolation',
      'MUST',
      'Caches keep users apart',
      "No caller gets another user's private read from a cache.",
      'Put the credentials in the cache key, or cache only results marked public.',
    ],
  ]),
  ...under(specLink('basic/authorization/index'), [
    [
      'auth.audience',
      'MUST',
      'Wrong tokens are refused',
      'A token for another resource, or an expired one, gets 401; one without the scope gets 403.',
      'Check the audience, expiry and scope of every token.',
    ],
  ]),
  ...under(specLink('basic/authorization/security-considerations'), [
    [
      'auth.no-passthrough',
      'MUST',
      'Tokens are not passed on',
      "A downstream service never sees the caller's token.",
      "Call downstream under the server's own credential, or exchange the token.",
    ],
  ]),
  ...under(specLink('server/utilities/logging'), [
    [
      'observability.no-secrets',
      'PRACTICE',
      'Telemetry holds no secrets',
      'No token or planted marker is in a span, baggage, stderr, log message or error.',
      'Record only attributes from an allow-list, and never quote a credential in an error.',
    ],
  ]),
  ...under(specLink('deprecated'), [
    [
      'deprecation.input-features',
      'SHOULD',
      'Input needs no deprecated feature',
      'No request for input uses roots or sampling.',
      'Take paths as tool arguments, and call the model provider directly.',
    ],
  ]),
];
