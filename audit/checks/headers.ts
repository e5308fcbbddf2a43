import { obstacleOf } from '../../model/obstacle.ts';
import { type Step, successOf } from '../../model/probe-steps.ts';
import { answerOf, errorCodeOf, errorCodes, methodOf, statusOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { type Check, expectRefusal, expectSuccess, isRefusal, namedSteps } from './check.ts';
import { servedVersions } from './era.ts';
import type { Evidence } from './evidence.ts';
import { withoutControl } from './negotiation.ts';
import { dependsOn, fail, inconclusive, notApplicable, type Outcome, pass, unknown, warn, worstOf } from './outcome.ts';

const mismatch = { status: 400, code: errorCodes.headerMismatch };
const refused = 'Each was refused.';
const nothingNamed = 'It offers nothing that is asked for by name.';

/** A gateway need not answer in JSON-RPC, and a probe cannot tell whether it reached the server itself. */
function refusedOnTheWay(exchange: Exchange, gave: string): Outcome | false {
  const status = statusOf(exchange) ?? 0;
  if (status >= 400 && status < 500 && !answerOf(exchange)) return pass('', exchange);
  return status === 400 && warn(`${gave}; the code should be -32020.`, exchange);
}

function hasNamedMethods(evidence: Evidence): boolean {
  return evidence.mainList !== undefined || evidence.get('tasks.ghost') !== undefined;
}

/** A request with a valid `Mcp-Name` that was refused as a mismatch. Refusals of wrong names then prove nothing. */
function wrongedName(evidence: Evidence): Exchange | undefined {
  return namedSteps.map((step) => evidence.get(step)).find(isMismatch);
}

function isMismatch(exchange: Exchange | undefined): boolean {
  return exchange !== undefined && errorCodeOf(exchange) === mismatch.code && !obstacleOf(exchange);
}

function judgeVersionHeader(evidence: Evidence): Outcome {
  const servesHeaderless = servedVersions(evidence).some((version) => version < '2025-06-18');
  const absent = expectRefusal(
    evidence,
    'version-header.absent',
    'A request without MCP-Protocol-Version',
    mismatch,
    (exchange, gave) =>
      servesHeaderless
        ? notApplicable('It serves clients from before this header.', exchange)
        : refusedOnTheWay(exchange, gave),
  );
  const wrong = expectRefusal(
    evidence,
    'version-header.wrong',
    'A header that differs from the version in the body',
    mismatch,
    (exchange, gave) =>
      isRefusal(exchange, { status: 400, code: errorCodes.unsupportedVersion })
        ? pass('', exchange)
        : refusedOnTheWay(exchange, gave),
  );
  return worstOf(
    [absent, wrong],
    absent.status === 'pass' ? refused : 'A mismatch is refused; older clients may omit the header.',
  );
}

function judgeNameHeader(evidence: Evidence): Outcome {
  if (!hasNamedMethods(evidence)) return notApplicable(nothingNamed);
  const wronged = wrongedName(evidence);
  if (wronged) return dependsOn('transport.headers-accepted', wronged);
  const outcomes = evidence.startingWith('name-header.').map((exchange) => {
    const sent = `${methodOf(exchange)} with ${exchange.id.endsWith('absent') ? 'no' : 'a wrong'} Mcp-Name`;
    return expectRefusal(evidence, exchange.id as Step, sent, mismatch, (reply, gave) => {
      const isUnknownName = [errorCodes.invalidParams, errorCodes.methodNotFound, -32603, -32002].includes(
        errorCodeOf(reply) ?? 0,
      );
      if (!isUnknownName && successOf(reply)?.isError !== true) return refusedOnTheWay(reply, gave);
      return unknown(
        'It rejected the made-up name itself, so whether it compares Mcp-Name with the body is not known; only a real call can show that.',
        reply,
      );
    });
  });
  const isCutShort = evidence.capabilities.tools && !evidence.get('name-header.tools/call.wrong');
  const ignoresHeaders = successOf(evidence.get('method-header.wrong'));
  if (isCutShort || outcomes.length === 0) {
    outcomes.push(ignoresHeaders ? dependsOn('transport.method-header') : unknown('tools/call was not tried.'));
  }
  return worstOf(outcomes, refused);
}

export const headerChecks: Check[] = [
  { id: 'transport.version-header', needs: 'control', only: 'http', judge: judgeVersionHeader },
  {
    id: 'transport.method-header',
    needs: 'control',
    only: 'http',
    judge(evidence) {
      const kinds = [
        ['absent', 'no'],
        ['wrong', 'a wrong'],
        ['upper-case', 'an upper-case'],
      ] as const;
      const outcomes = kinds.map(([kind, words]) =>
        expectRefusal(
          evidence,
          `method-header.${kind}`,
          `A request with ${words} Mcp-Method`,
          mismatch,
          refusedOnTheWay,
        ),
      );
      return worstOf(outcomes, refused);
    },
  },
  { id: 'transport.name-header', needs: 'control', only: 'http', judge: judgeNameHeader },
  {
    id: 'transport.name-encoding',
    needs: 'control',
    only: 'http',
    judge(evidence) {
      const exchange = evidence.get('name-encoding');
      if (!hasNamedMethods(evidence)) return notApplicable(nothingNamed);
      if (errorCodeOf(exchange) !== mismatch.code) return inconclusive(exchange) ?? pass('Accepted.', exchange);
      if (wrongedName(evidence)) return dependsOn('transport.headers-accepted', exchange);
      return fail('A correctly encoded Mcp-Name was refused as a mismatch.', exchange);
    },
  },
  {
    id: 'transport.headers-accepted',
    needs: 'modern',
    only: 'http',
    judge(evidence) {
      const wronged = [evidence.get('discover'), evidence.control].find(isMismatch) ?? wrongedName(evidence);
      if (wronged) {
        return fail(
          `A valid ${methodOf(wronged)} was refused as a header mismatch (-32020): a proxy or gateway on the way probably drops the Mcp-* headers.`,
          wronged,
        );
      }
      if (!successOf(evidence.control)) return withoutControl(evidence);
      const outcomes = (['lower-case', 'upper-case'] as const).map((kind) =>
        expectSuccess(evidence, `header-names.${kind}`, `A list with ${kind} header names`),
      );
      return worstOf(outcomes, 'Accepted in either letter case.');
    },
  },
];
