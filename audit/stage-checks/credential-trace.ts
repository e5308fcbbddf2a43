import { uniqueBy } from '../../model/lists.ts';
import { statusOf } from '../../model/reply.ts';
import type { Run, Turn } from '../../model/stage.ts';
import type { CredentialStep } from '../../model/trial.ts';
import { after, type Trial } from './runs.ts';
import { bearerOf, clientOf, given, grantsIn, isUrlId, sent, turnsFor } from './sign-in.ts';

type Step = [step: CredentialStep['step'], summary: string];

/** Follows a sign-in and a second start of the client. Tokens are named by number, so that no value is kept. */
export function credentialTrace({ runs }: Trial): CredentialStep[] {
  const [first, second] = [runs['sign-in'], runs.revocation];
  if (!first || turnsFor(first, 'resource-metadata').length === 0) return [];
  const grants = [...grantsIn(first), ...grantsIn(second)];
  const nameOf = (kind: 'access' | 'refresh', value: string | undefined): string => {
    const number = grants.findIndex((grant) => given(grant, `${kind}_token`) === value) + 1;
    return number > 0 ? `${kind} token ${number}` : `an unknown ${kind} token`;
  };
  const tokenOf = (turn: Turn): string | undefined =>
    bearerOf(turn) ??
    grants.map((grant) => given(grant, 'access_token')).find((token) => token && turn.request.url?.includes(token));

  const ofServer = (turn: Turn, run: Run): Step => {
    const token = tokenOf(turn);
    if (!token) return ['challenge', 'The server asked for a token.'];
    const name = nameOf('access', token);
    if (statusOf(turn) !== 401)
      return ['use', `It sent ${name} in the ${bearerOf(turn) ? 'Authorization header' : 'query'}.`];
    return run === first
      ? ['challenge', `The server refused ${name} as expired.`]
      : ['revocation', `The server refused ${name}: its grant was revoked.`];
  };
  const ofTokenEndpoint = (turn: Turn): Step => {
    const refreshed = sent(turn, 'refresh_token');
    const offered = refreshed
      ? nameOf('refresh', refreshed)
      : sent(turn, 'code')
        ? 'the code'
        : 'its client credentials';
    if (statusOf(turn) !== 200) return [refreshed ? 'revocation' : 'token', `The issuer refused ${offered}.`];
    return [
      refreshed ? 'refresh' : 'token',
      `It exchanged ${offered} for ${nameOf('access', given(turn, 'access_token'))}.`,
    ];
  };
  const describe = (turn: Turn, run: Run): Step | undefined => {
    const { purpose } = turn;
    if (purpose === 'mcp') return ofServer(turn, run);
    if (purpose === 'token') return ofTokenEndpoint(turn);
    if (purpose === 'resource-metadata') return ['discovery', 'It read the server’s resource metadata.'];
    if (purpose === 'issuer-metadata') return ['discovery', 'It read the issuer’s metadata.'];
    if (purpose === 'register') return ['registration', 'It registered dynamically, and was given a client id.'];
    if (purpose === 'revoke') return ['revocation', 'It asked the issuer to revoke a token.'];
    if (purpose !== 'authorize') return undefined;
    return [
      'authorization',
      `It was authorized under ${isUrlId(clientOf(turn).id) ? 'its metadata document’s URL' : 'its client id'}, and given a code.`,
    ];
  };
  const stepsIn = (run: Run, turns: Turn[]): CredentialStep[] =>
    uniqueBy(
      turns.flatMap((turn) => {
        const [step, summary = ''] = describe(turn, run) ?? [];
        return step ? { step, summary, exchange: turn.id } : [];
      }),
      ({ summary }) => summary,
    );

  const opening = second?.turns[0];
  if (!second || !opening) return stepsIn(first, first.turns);
  const kept = second.turns.find((turn) =>
    grantsIn(first).some(
      (grant) =>
        given(grant, 'access_token') === tokenOf(turn) || given(grant, 'refresh_token') === sent(turn, 'refresh_token'),
    ),
  );
  const storage: CredentialStep = {
    step: 'storage',
    summary: kept ? 'Started again, it still had its token.' : 'Started again, it had kept no token.',
    exchange: (kept ?? opening).id,
  };
  const revoked = second.turns.find((turn) => statusOf(turn) === 401 && tokenOf(turn));
  return [
    ...stepsIn(first, first.turns),
    storage,
    ...(revoked ? stepsIn(second, [revoked, ...after(second, revoked)]) : []),
  ];
}
