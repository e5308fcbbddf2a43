import type { RequestFacts } from '../../model/request-facts.ts';
import type { Status } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';

export interface Finding {
  /** `absent` is a warning that any passing request lifts. */
  status: Status | 'absent';
  detail: string;
}

type Rule = (request: RequestFacts) => Finding;

const pass = (detail: string): Finding => ({ status: 'pass', detail });
const warn = (detail: string): Finding => ({ status: 'warn', detail });
const fail = (detail: string): Finding => ({ status: 'fail', detail });
const unreached = (needed: string): Finding => ({ status: 'unknown', detail: `Not exercised: it needs ${needed}.` });
const onStdio: Finding = { status: 'not-applicable', detail: 'It applies to HTTP only.' };
const inLegacy: Finding = { status: 'not-applicable', detail: 'It applies to modern requests only.' };

function modern(rule: Rule): Rule {
  return (request) => (request.era === 'modern' && request.isRequest ? rule(request) : inLegacy);
}

function http(rule: Rule): Rule {
  return (request) => (request.transport === 'stdio' ? onStdio : rule(request));
}

/** The client checks that can be judged from passing traffic, one request at a time. */
export const requestRules: Record<string, Rule> = {
  'negotiation.client-era': ({ method, era, discovered }) => {
    if (era === 'modern' && method !== 'server/discover') return pass('It sends modern requests.');
    if (method !== 'initialize' || discovered === 'refused')
      return unreached('a call to a server that speaks both eras');
    return warn(
      discovered
        ? 'It sent initialize though the server offered 2026-07-28.'
        : 'It opens with initialize, without trying a modern request.',
    );
  },

  'negotiation.client-meta': modern(({ method, missingMeta }) => {
    if (missingMeta.length === 0) return pass('Its requests carry the revision, its capabilities and its name.');
    const onlyName = missingMeta.every((key) => key === 'clientInfo');
    return (onlyName ? warn : fail)(`${method} had no ${listed(missingMeta)} in _meta.`);
  }),

  'transport.client-headers': http(
    modern(({ method, wrongHeaders }) =>
      wrongHeaders.length > 0
        ? fail(`${method} had a missing or wrong ${listed(wrongHeaders, 4)} header.`)
        : pass('Its headers agree with its bodies.'),
    ),
  ),

  'transport.client-param-headers': http(
    modern(({ wrongParamHeaders: wrong }) => {
      if (!wrong) return unreached('a call to a listed tool that marks an argument with x-mcp-header');
      return wrong.length > 0
        ? fail(`${listed(wrong)} did not mirror the call's arguments.`)
        : pass('Marked arguments were mirrored in headers.');
    }),
  ),

  'transport.client-no-resume': ({ era, leftovers, afterCutStream, transport }) => {
    if (era === 'legacy') return inLegacy;
    if (leftovers.length > 0) return warn(`It used ${listed(leftovers)} under the modern revision.`);
    if (transport === 'stdio') return pass('It used no removed method.');
    return afterCutStream ? pass('It did not resume a cut stream.') : unreached('a cut stream with event ids');
  },

  'input.client-isolation': modern(({ method, input }) => {
    if (input === 'elsewhere') return fail(`${method} carried the state or answers of another request.`);
    return input === 'clean'
      ? pass('State and answers stayed with their own request.')
      : unreached('an input_required result, and another request after it');
  }),

  'auth.client-bearer': http(({ method, token }) => {
    if (token === 'query') return fail(`${method} carried the token in the query.`);
    if (token === 'dropped') return fail(`${method} had no Authorization header, though earlier requests did.`);
    return token ? pass('The token is in the Authorization header.') : unreached('a request with a token');
  }),

  'observability.client-trace': ({ method, isRequest, malformedTrace }) => {
    if (!malformedTrace)
      return isRequest ? { status: 'absent', detail: 'It sends no trace context in _meta.' } : unreached('a request');
    return malformedTrace.length > 0
      ? fail(`${method} had a ${listed(malformedTrace)} that is not in W3C format.`)
      : pass('Its trace context is in W3C format.');
  },

  'deprecation.client-features': ({ method, era, isRequest, deprecated, sseFirst }) => {
    const used = sseFirst ? [...deprecated, 'HTTP+SSE as its first choice'] : deprecated;
    if (used.length > 0) return warn(`It uses ${listed(used, 4)}.`);
    const declares = method === 'initialize' || (era === 'modern' && isRequest);
    return declares
      ? pass('It declares no deprecated feature.')
      : unreached('a request that declares its capabilities');
  },
};
