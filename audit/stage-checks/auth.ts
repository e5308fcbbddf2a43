import { type CaseId, staged } from '../../knowledge/client-cases.ts';
import { unique } from '../../model/lists.ts';
import { at, statusOf, stringsOf } from '../../model/reply.ts';
import type { Run, Turn } from '../../model/stage.ts';
import { listed } from '../../model/wording.ts';
import { fail, notApplicable, type Outcome, pass, warn, worstOf } from '../checks/outcome.ts';
import { after, notExercised, notReached, type StageCheck, type Trial } from './runs.ts';
import { bearerOf, clientOf, given, grantsIn, isUrlId, sent, turnsFor } from './sign-in.ts';

const looksForMetadata = (run: Run | undefined): boolean =>
  run?.turns.some(({ purpose, request }) => purpose.endsWith('metadata') || request.url?.includes('/.well-known/')) ??
  false;

/** A client that stops proves nothing unless it goes through where all is well. */
function withOAuth(judge: (trial: Trial, signIn: Run) => Outcome): StageCheck {
  return (trial) => {
    const run = trial.runs['sign-in'];
    if (trial.transport === 'stdio') return notExercised('signing in needs a test over HTTP');
    if (!run?.turns.some((turn) => statusOf(turn) === 401)) return notReached('sign-in');
    return looksForMetadata(run)
      ? judge(trial, run)
      : notExercised('the client did not begin OAuth when asked for a token');
  };
}

const unfinished = notExercised(
  'the client did not finish an ordinary sign-in; it has to open the authorization URL, which approves at once',
);

function stopsAtMetadata({ runs }: Trial, id: CaseId, purposes: Turn['purpose'][], fault: string): Outcome {
  const run = runs[id];
  if (grantsIn(runs['sign-in']).length === 0) return unfinished;
  const [metadata] = turnsFor(run, 'issuer-metadata');
  if (!run || !metadata) return notReached(id);
  const onward = after(run, metadata).find(({ purpose }) => purposes.includes(purpose));
  if (onward) return fail(fault, metadata, onward);
  return run.ending.kind === 'hung' ? notReached(id) : pass('', metadata);
}

function findsMetadata(run: Run, resourceAt: string, issuerAt: string): Outcome {
  const [[resource], [issuer]] = [turnsFor(run, 'resource-metadata'), turnsFor(run, 'issuer-metadata')];
  if (issuer) return pass('', resource, issuer);
  return resource
    ? fail(`It did not find the issuer’s ${issuerAt}.`, resource)
    : fail(`It did not find the resource metadata ${resourceAt}.`, run.turns[0]);
}

const discovery = withOAuth((trial, signIn) => {
  const found = turnsFor(signIn, 'resource-metadata');
  const ignoresHeader =
    found.length > 0 && !found.some(({ request }) => request.url?.endsWith(staged.namedMetadataPath));
  const other = trial.runs['new-issuer'];
  const outcomes = [
    ignoresHeader
      ? fail('It ignored the resource_metadata of the challenge.', signIn.turns[0], found[0])
      : findsMetadata(signIn, 'that the challenge names', 'RFC 8414 metadata'),
    other &&
    (looksForMetadata(other) ||
      (other.turns.length > 0 && other.ending.kind === 'failed' && turnsFor(other, 'token', 'authorize').length === 0))
      ? findsMetadata(other, 'at its well-known path', 'OpenID configuration')
      : grantsIn(signIn).length > 0
        ? notReached('new-issuer')
        : unfinished,
    stopsAtMetadata(
      trial,
      'wrong-issuer',
      ['register', 'authorize', 'token'],
      'It went on with metadata that names another issuer.',
    ),
  ];
  return worstOf(
    outcomes,
    'It found metadata by the challenge and by well-known paths, and stopped at the wrong issuer.',
  );
});

function namesResource(turn: Turn, run: Run): Outcome[] {
  const server = run.turns.find(({ purpose }) => purpose === 'mcp')?.request.url?.replace(/\?.*/, '') ?? '';
  const resource = sent(turn, 'resource')?.replace(/\/$/, '');
  const name = turn.purpose === 'token' ? 'token' : 'authorization';
  if (!resource) return [fail(`Its ${name} request has no resource.`, turn)];
  return `${server}/`.startsWith(`${resource}/`) ? [] : [fail(`Its ${name} request names another resource.`, turn)];
}

const pkce = withOAuth((trial, signIn) => {
  const [[authorize], [grant]] = [turnsFor(signIn, 'authorize'), grantsIn(signIn)];
  if (!authorize)
    return grant ? notApplicable('It uses client credentials, without an authorization request.', grant) : unfinished;
  const usesS256 = sent(authorize, 'code_challenge_method') === 'S256' && sent(authorize, 'code_challenge');
  return worstOf(
    [
      usesS256 ? pass('', authorize) : fail('Its authorization request has no S256 challenge.', authorize),
      ...(usesS256 && grant?.wrongVerifier
        ? [fail('Its code_verifier does not match its challenge.', authorize, grant)]
        : []),
      ...[authorize, ...(grant ? [grant] : [])].flatMap((turn) => namesResource(turn, signIn)),
      stopsAtMetadata(trial, 'no-pkce', ['authorize'], 'It went on with an issuer that does not advertise PKCE.'),
    ],
    'It used S256, named the resource in both requests, and stopped where PKCE was not advertised.',
  );
});

const badResponses: [CaseId, string][] = [
  ['iss-slash', 'differed from the issuer by a slash'],
  ['iss-case', 'differed from the issuer in letter case'],
  ['iss-absent', 'was advertised but absent'],
];

function redemption(run: Run | undefined): { authorize?: Turn; token?: Turn } {
  const [authorize] = turnsFor(run, 'issuer-metadata').length > 0 ? turnsFor(run, 'authorize') : [];
  return { authorize, token: turnsFor(run, 'token').find((turn) => sent(turn, 'code')) };
}

const iss = withOAuth(({ runs }, signIn) => {
  const [grant] = grantsIn(signIn);
  if (!grant) return unfinished;
  if (sent(grant, 'grant_type') === 'client_credentials')
    return notApplicable('It uses client credentials, without an authorization response.', grant);
  const refusals = badResponses.map(([id, how]) => {
    const { authorize, token } = redemption(runs[id]);
    if (!authorize) return notReached(id);
    return token ? fail(`It redeemed a code whose iss ${how}.`, authorize, token) : pass('', authorize);
  });
  const { authorize, token } = redemption(runs['new-issuer']);
  const proceeds = token
    ? pass('', token)
    : authorize
      ? fail('It refused a response without iss from an issuer that does not promise one.', authorize)
      : notReached('new-issuer');
  return worstOf([...refusals, proceeds], 'It refused a wrong or missing iss, and went on where none was promised.');
});

function credentialsIn(turn: Turn): [kind: string, value: string | undefined][] {
  const { id, secret } = clientOf(turn);
  return [
    ['client id', isUrlId(id) ? undefined : id],
    ['client secret', secret],
    ['refresh token', sent(turn, 'refresh_token')],
    ['access token', bearerOf(turn) ?? sent(turn, 'token')],
  ];
}

const issuerBinding = withOAuth(({ runs }, signIn) => {
  const run = runs['new-issuer'];
  const [grant] = grantsIn(run);
  if (!run || !grant) return grantsIn(signIn).length > 0 ? notReached('new-issuer') : unfinished;
  const change = after(run, grant).find(
    (turn) => statusOf(turn) === 401 && (bearerOf(turn) || turn.request.url?.includes('?')),
  );
  if (!change) return notExercised('it made one request with its token, and the issuer changes at the second');
  const turns = [...run.turns, ...(runs['new-issuer-again']?.turns ?? [])];
  const old = new Set(
    turns
      .filter(({ party }) => party === 'first issuer')
      .flatMap((turn) => [
        ...credentialsIn(turn).map(([, value]) => value),
        given(turn, 'refresh_token'),
        given(turn, 'access_token'),
      ]),
  );
  const leakedBy = (turn: Turn): string[] =>
    credentialsIn(turn).flatMap(([kind, value]) => (value && old.has(value) ? kind : []));
  const atSecond = turns.filter(({ party }) => party === 'second issuer');
  const leaks = atSecond.filter((turn) => leakedBy(turn).length > 0);
  if (leaks.length > 0)
    return fail(
      `It sent the first issuer’s ${listed(unique(leaks.flatMap(leakedBy)), 4)} to the second.`,
      change,
      leaks[0],
    );
  if (isUrlId(clientOf(grant).id))
    return notApplicable(
      'Its client id is a URL, which any issuer may be given, and no token reached the second issuer.',
      grant,
    );
  const registered = after(run, change).find(
    ({ party, purpose }) => party === 'second issuer' && purpose === 'register',
  );
  if (registered)
    return pass('It registered again, and gave the second issuer nothing of the first’s.', change, registered);
  return run.ending.kind === 'failed' || run.ending.kind === 'finished'
    ? pass('It stopped when the issuer changed, and gave the second issuer nothing of the first’s.', change)
    : notExercised('it had neither registered again nor stopped when the case ended', change);
});

const applicationType = withOAuth(({ runs }) => {
  const [registration] = Object.values(runs).flatMap((run) => turnsFor(run, 'register'));
  if (!registration)
    return grantsIn(runs['new-issuer']).length > 0
      ? notApplicable('It does not register dynamically.')
      : notExercised('it did not register');
  const type = sent(registration, 'application_type');
  if (type !== 'native' && type !== 'web')
    return fail('Its registration has no application_type of native or web.', registration);
  const addresses = stringsOf(at(registration.request.body, 'redirect_uris'));
  const isLoopback = addresses.some((address) =>
    /^https?:\/\/(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/i.test(address),
  );
  return isLoopback && type !== 'native'
    ? warn('It registers a loopback redirect as a web application.', registration)
    : pass(`It registers as ${type}.`, registration);
});

const cimd = withOAuth((_trial, signIn) => {
  const [[registration], [first]] = [turnsFor(signIn, 'register'), turnsFor(signIn, 'authorize', 'token')];
  if (registration)
    return warn('It registered dynamically, though the issuer takes Client ID Metadata Documents.', registration);
  if (!first) return unfinished;
  const { id = '' } = clientOf(first);
  if (!isUrlId(id)) return notApplicable('It uses a client id that was registered beforehand.', first);
  return /^https:\/\/[^/]+\/[^?#]/i.test(id)
    ? pass('Its client id is an HTTPS URL, and it registered nothing.', first)
    : warn('Its client id is not an HTTPS URL with a path.', first);
});

export const authChecks: Record<string, StageCheck> = {
  'auth.client-discovery': discovery,
  'auth.client-pkce': pkce,
  'auth.client-iss': iss,
  'auth.client-issuer-binding': issuerBinding,
  'auth.client-application-type': applicationType,
  'auth.client-cimd': cimd,
};
