import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import type { FailureCause } from '../../model/wire.ts';

const failures: [code: RegExp, cause: FailureCause, words: string][] = [
  [/^ECONNREFUSED$/, 'unreachable', 'the connection was refused'],
  [/^(ENOTFOUND|EAI_)/, 'unreachable', 'the host name was not found in DNS'],
  [/^E(HOST|NET)UNREACH$/, 'unreachable', 'there is no route to the host'],
  [/^ETIMEDOUT$/, 'unreachable', 'the connection timed out'],
  [/^CERT_HAS_EXPIRED$/, 'unreachable', 'the TLS certificate has expired'],
  [/ALTNAME/, 'unreachable', 'the TLS certificate is for another host name'],
  [
    /SELF_SIGNED|^UNABLE_TO_/,
    'unreachable',
    'the TLS certificate is not from a trusted authority (add yours with --ca)',
  ],
  [/ALERT.*(CERTIFICATE|UNKNOWN_CA)/, 'unreachable', 'TLS needs a client certificate that the server accepts (--cert)'],
  [/^EPROTO$|^ERR_SSL_|CERT/, 'unreachable', 'the TLS handshake failed (does this port speak plain HTTP?)'],
  [/^(ECONNRESET|EPIPE)$/, 'closed', 'the connection closed before an answer'],
  [/^HPE_HEADER_OVERFLOW$/, 'over-limit', 'the headers of the reply are too long'],
  [/^HPE_/, 'unreachable', 'the reply is not HTTP'],
  [/^ERR_(INVALID_(CHAR|HTTP_TOKEN)|HTTP_INVALID)/, 'not-sent', 'a header holds a character that HTTP does not allow'],
];

/** Node's own messages hold addresses that change from run to run, and name no remedy. */
export function networkFailure(error: unknown): [FailureCause, string] {
  if (error instanceof UserError) return ['not-sent', error.message.replace(/\.$/, '')];
  const code = codeOf(error);
  const known = failures.find(([pattern]) => pattern.test(code ?? ''));
  return known ? [known[1], known[2]] : ['unreachable', `the connection failed (${code ?? messageOf(error)})`];
}
