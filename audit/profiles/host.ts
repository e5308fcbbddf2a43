import { type HostClaim, hostName, hosts } from '../../knowledge/hosts.ts';
import { modernRevision } from '../../knowledge/revisions.ts';
import { compareVersions } from '../../knowledge/versions.ts';
import type { Profile, Speaks } from '../../model/profile.ts';
import type { ConfigEntry } from '../../model/scan.ts';

type Use = Pick<ConfigEntry, 'host'> & Partial<Pick<ConfigEntry, 'transport' | 'optIn'>>;
type Over = 'http' | 'stdio';

const toFindOut = 'run it against mcp-estate test-client, or record its traffic with mcp-estate tap';

/** What a host application speaks, in general or for one entry. To a bridge it speaks stdio. */
export function hostProfile(entry: ConfigEntry | { host: string }, installedVersion: string | null): Profile {
  const use: Use = entry;
  return {
    http: speaks(use, installedVersion, 'http'),
    stdio: speaks(use, installedVersion, 'stdio'),
    transports: use.transport ? [use.transport] : [],
  };
}

function speaks(use: Use, version: string | null, over: Over): Speaks {
  const legacy = hosts.has(use.host) && use.optIn !== 'modern-only' ? 'yes' : 'unknown';
  return { legacy, revisions: null, ...modernSupport(use, version, over) };
}

function modernSupport(use: Use, version: string | null, over: Over): Pick<Speaks, 'modern' | 'reason'> {
  const name = hostName(use.host);
  if (over === 'http' && use.transport === 'http+sse') {
    return { modern: 'no', reason: `${name} is set to use HTTP+SSE here, which cannot carry ${modernRevision}.` };
  }
  if (use.optIn === 'legacy-only') {
    return { modern: 'no', reason: `The settings of ${name} keep it from speaking ${modernRevision}.` };
  }
  const claims = hosts.get(use.host)?.claims ?? [];
  if (version === null && claims.length > 0) {
    const reason = `Whether ${name} speaks ${modernRevision} depends on its version, which was not found: scan the machine it is installed on, or ${toFindOut}.`;
    return { modern: 'unknown', reason };
  }
  const subject = version === null ? name : `${name} ${version}`;
  const claim = claims.find((candidate) => version !== null && fits(candidate, use, version, over));
  if (!claim) {
    return { modern: 'unknown', reason: `It is not known whether ${subject} speaks ${modernRevision}: ${toFindOut}.` };
  }
  const what = `${modernRevision}${claims.some(({ transport }) => transport) ? ` over ${over === 'http' ? 'HTTP' : over}` : ''}`;
  const basis = `(${claim.confirmed ? '' : 'unconfirmed: '}${claim.source})${claim.note ? `; ${claim.note}` : ''}`;
  if (claim.modern === 'no') return { modern: 'no', reason: `${subject} does not speak ${what} ${basis}.` };
  return claim.confirmed && claim.modern === 'yes'
    ? { modern: 'yes', reason: `${subject} speaks ${what} ${basis}.` }
    : { modern: 'unknown', reason: `${subject} is reported to speak ${what} ${basis}; to confirm it, ${toFindOut}.` };
}

function fits(
  { from, before, through, transport, optedIn }: HostClaim,
  use: Use,
  version: string,
  over: Over,
): boolean {
  const order = (bound: string): number => compareVersions('npm', version, bound);
  return (
    (!from || order(from) >= 0) &&
    (!before || order(before) < 0) &&
    (!through || order(through) <= 0) &&
    (!transport || transport === over) &&
    (!optedIn || Boolean(use.optIn))
  );
}
