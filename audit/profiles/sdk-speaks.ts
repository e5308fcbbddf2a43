/** What one SDK speaks on one channel, given what the code does with it. */
import { isModernRevision, modernRevision } from '../../knowledge/revisions.ts';
import { lookUp } from '../../knowledge/sdk-lookup.ts';
import { findSdk, type ModernState, type Sdk, type SdkRange } from '../../knowledge/sdks.ts';
import { outcomesOf } from '../../knowledge/source/outcomes.ts';
import { type EraEffect, legacyRouter } from '../../knowledge/source/site.ts';
import { type Speaks, supportIn, unknownSpeaks } from '../../model/profile.ts';
import type { SdkVersion, Signal } from '../../model/scan.ts';
import type { Era, Role } from '../../model/vocabulary.ts';
import { agreed, agreedSupport, type Channel, isOn, placeOf } from './code-speaks.ts';

interface Question {
  role: Role;
  channel: Channel;
  sdk: SdkVersion;
  /** Every SDK of the project, for the ones that this one delegates to. */
  all: SdkVersion[];
  signals: Signal[] | null;
}

type Stance = Omit<Speaks, 'revisions'>;

/** Null where the SDK has no such side. */
export function sdkSpeaks(question: Question): Speaks | null {
  const { sdk: version, role } = question;
  const { sdk, known, ranges: reached, settled } = lookUp(version);
  if (!sdk) return null;
  if (known === 'newer' || known === 'unknown') {
    const why =
      known === 'newer' ? `is newer than ${sdk.checkedThrough}, the last version checked` : 'has not been checked';
    return unknownSpeaks(`${labelOf(version)} ${why}: ${howToTest(role)}.`);
  }
  // No installer picks a pre-release unasked.
  const possible = reached.length > 0 ? reached : sdk.ranges;
  const released = possible.filter((range) => range[role] && (range.revisions || !/\d-?[a-z]/.test(range.from)));
  const all = (released.length > 0 ? released : possible).flatMap((range) => rangeSpeaks(question, sdk, range) ?? []);
  if (all.length === 0) return null;
  const speaks = agreed(all);
  const isHeldBack = question.signals?.some(({ effect }) => effect === 'legacy-only') && speaks.modern === 'no';
  if (settled || isHeldBack || (sdk.succeededBy && speaks.modern === 'no')) return speaks;
  const isAgreed = all.every(({ modern }) => modern === speaks.modern);
  if (isAgreed && speaks.modern !== 'no') return speaks;
  return {
    legacy: speaks.legacy,
    modern: 'unknown',
    revisions: null,
    reason: `What ${labelOf(version)} speaks depends on the version installed: commit a lockfile or pin the version.`,
  };
}

function labelOf({ package: name, version, range }: SdkVersion): string {
  return `${name} ${version ?? range ?? ''}`.trim();
}

function howToTest(role: Role): string {
  return role === 'server' ? 'probe it to find out' : 'run test-client on it to find out';
}

function rangeSpeaks(question: Question, sdk: Sdk, range: SdkRange): Speaks | null {
  const { role, channel, all } = question;
  const side = range[role];
  const state = side?.modern[channel];
  if (!side || !state || state === 'n/a') return null;
  const names = range.delegatesTo.map(({ name }) => findSdk(sdk.ecosystem, name));
  const delegates = all.filter(
    (one) => names.includes(findSdk(one.ecosystem, one.package)) && findSdk(one.ecosystem, one.package),
  );
  if (state === 'inherited') {
    const inherited = delegates.flatMap((delegate) => sdkSpeaks({ ...question, sdk: delegate }) ?? []);
    if (inherited.length > 0) return agreed(inherited);
    return unknownSpeaks(
      `${labelOf(question.sdk)} speaks what the ${range.delegatesTo[0]?.name} under it does, whose version is not known: commit a lockfile.`,
    );
  }
  const stance = stanceOf(question, sdk, range, state);
  const [delegate] = delegates.length === 1 && range.delegatesTo[0]?.how !== 'bundled' ? delegates : [];
  const own = (channel === 'stdio' && side.stdioRevisions) || side.revisions;
  const within = own ?? (delegate?.version ? lookUp(delegate).ranges[0]?.[role]?.revisions : null);
  const isKnown = stance.legacy !== 'unknown' && stance.modern !== 'unknown';
  const revisions = within?.filter((revision) => stance[isModernRevision(revision) ? 'modern' : 'legacy'] === 'yes');
  return { ...stance, revisions: isKnown && revisions?.length ? revisions : null };
}

function eraFor(effect: EraEffect, state: ModernState): Era {
  if (effect === 'legacy-only') return 'legacy';
  if (effect === 'undecided' || state === 'unknown') return 'unknown';
  if (effect === 'modern-only') return 'modern';
  if (effect !== 'role') return 'dual';
  return state === 'only' ? 'modern' : state === 'default' ? 'dual' : 'legacy';
}

function stanceOf(question: Question, sdk: Sdk, range: SdkRange, state: ModernState): Stance {
  const { role, channel, signals } = question;
  const label = labelOf(question.sdk);
  if (state === 'no') return { ...supportIn('legacy'), reason: `${label} cannot speak ${modernRevision}.` };
  if (state === 'pass-through') {
    return {
      legacy: 'yes',
      modern: 'unknown',
      reason: `${label} relays ${modernRevision} only where both ends speak it: ${howToTest(role)}.`,
    };
  }
  // A setting that cannot be seen may have any of the effects that it can have.
  const spread = (name?: string): Pick<Speaks, 'legacy' | 'modern'> => {
    const outcomes = outcomesOf(sdk.id, role).filter((one) => isOn(channel, one) && !one.notIn.includes(range.from));
    const named = outcomes.filter(({ names }) => name && names.includes(name));
    const effects = (named.length > 0 ? named : outcomes).map(({ effect }) => effect);
    const optIn: EraEffect[] = state === 'opt-in' ? ['enables-modern'] : [];
    const flags =
      outcomes.length === 0
        ? (range[role]?.signals ?? []).flatMap(({ effect }) => (effect === 'no-effect' ? [] : effect))
        : [];
    return agreedSupport(
      ['role' as const, ...optIn, ...effects, ...flags].map((effect) => supportIn(eraFor(effect, state))),
    );
  };
  const sites = sitesOn(channel, role, signals ?? []);
  if (state === 'unknown' && !(sites.length > 0 && sites.every(({ effect }) => effect === 'legacy-only'))) {
    return {
      ...supportIn('unknown'),
      reason: `What a ${role} on ${label} speaks is not established: ${howToTest(role)}.`,
    };
  }
  if (sites.length === 0) {
    const support = spread();
    const why = signals ? `no code was found that builds the ${role}` : 'its source was not read';
    const isSure = support.legacy !== 'unknown' && support.modern !== 'unknown';
    return {
      ...support,
      reason: isSure ? `${label} ${defaults[state]}.` : `${label} ${defaults[state]}, and ${why}: ${howToTest(role)}.`,
    };
  }
  return agreed(
    sites.map((site) => ({
      ...(site.effect === 'undecided' ? spread(site.match) : supportIn(eraFor(site.effect, state))),
      revisions: null,
      reason: reasonFor(site, label, state),
    })),
  );
}

const defaults: Partial<Record<ModernState, string>> = {
  'opt-in': `is legacy unless it opts in to ${modernRevision}`,
  default: 'speaks both eras unless it is set otherwise',
  only: `speaks only ${modernRevision} unless it is set otherwise`,
};

type Site = Signal & { effect: EraEffect };

/** The places that decide the era on a channel. Each client decides for itself; a server is decided where it is served. */
function sitesOn(channel: Channel, role: Role, signals: Signal[]): Site[] {
  const sites = signals.filter((signal): signal is Site => signal.effect !== 'transport' && isOn(channel, signal));
  if (role === 'client') {
    // A setting for this transport alone overrules the client's default.
    const overruled = sites.filter(({ effect, transport }) => effect !== 'role' && transport).map(({ file }) => file);
    return sites.filter(
      ({ effect, transport, file }) => !(effect === 'role' && !transport && overruled.includes(file)),
    );
  }
  const router = sites.find(({ effect }) => effect === 'enables-legacy');
  const servesModern = sites.some(({ effect }) => effect === 'enables-modern' || effect === 'modern-only');
  if (router?.match === legacyRouter && !servesModern) return sites.filter((site) => site.effect !== 'enables-legacy');
  if (router) return [router, ...sites.filter(({ effect }) => effect === 'undecided')];
  const decided = sites.filter(({ effect }) => effect !== 'role');
  // A restriction on the server itself holds however it is served.
  const restrictions = decided.filter(({ effect, transport }) => effect !== 'enables-modern' && !transport);
  const isOneServer = !sites.some(({ effect, transport }) => effect === 'enables-modern' && !transport);
  if (restrictions.length > 0 && isOneServer) return decided.filter(({ effect }) => effect !== 'enables-modern');
  return decided.length > 0 ? decided : sites;
}

function reasonFor(site: Site, label: string, state: ModernState): string {
  const place = placeOf(site);
  switch (site.effect) {
    case 'role':
      return state === 'opt-in'
        ? `${label} ${defaults[state]}, and ${place} does not.`
        : `${label} ${defaults[state]}, and ${place} keeps that default.`;
    case 'enables-modern':
      return `${place} makes ${label} speak both eras.`;
    case 'enables-legacy':
      return `${place} lets legacy peers in beside modern ones.`;
    case 'modern-only':
      return `${place} holds ${label} to ${modernRevision} alone.`;
    case 'legacy-only':
      return `${place} keeps ${label} on the legacy handshake.`;
    case 'undecided':
      return `${place} depends on a value that is known only at run time: ${howToTest(site.role)}.`;
  }
}
