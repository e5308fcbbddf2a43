import type { Signal } from '../../model/scan.ts';
import type { Role, Transport } from '../../model/vocabulary.ts';

export type EraEffect = Exclude<Signal['effect'], 'transport'>;

/** What each value means. Strings are spelled in double quotes; a value that matches nothing is undecided. */
export type Meanings<Meaning> = [RegExp, Meaning][];

/** An argument's position (or its keyword, in Python and Ruby), then the keys inside it. `*` is every key. */
export type ArgumentPath = (number | string)[];

/** Something that decides the era of a site: one of its arguments, or a `setter` named elsewhere in the file. */
export interface Setting {
  at?: ArgumentPath;
  setter?: string;
  /** What a file must hold for the setter to count where the call is in another file. */
  apart?: RegExp;
  meanings: Meanings<EraEffect>;
  /** Where it holds for one transport only. */
  transport?: Transport;
  /** The first version of each range that lacks the setting. */
  notIn?: string[];
}

/** A call that builds a client or server, or picks a transport. */
export interface Site {
  /** The SDK's id in `knowledge/`. Null where the file does not show which SDK it is. */
  sdk: string | null;
  role: Role;
  /** Regular expressions, each for a whole name. */
  names: string[];
  /** JavaScript and Python: the module that the name is imported from. Elsewhere: text that the file must hold. */
  from: RegExp;
  /** It is called on an object, so it is not imported itself. */
  method?: boolean;
  /** What must stand before the name. */
  receiver?: RegExp;
  /** What must follow the name, where that is not an argument list. */
  after?: RegExp;
  /** Text that the file must also hold, or must not. */
  beside?: RegExp;
  unless?: RegExp;
  /** Its effect where no setting is given. `role` leaves the era to the SDK's default. */
  effect: Signal['effect'];
  /** The transport, or the one used where `chosenBy` is not given. */
  transport?: Transport;
  chosenBy?: ArgumentPath[];
  settings?: Setting[];
  /** It is no site where it is handed to this call. */
  notInside?: string;
  /** It holds only in versions older than this. */
  before?: string;
  /** The first version of each range that lacks the site. */
  notIn?: string[];
}

type Shared = Pick<Site, 'sdk' | 'role' | 'from'>;
type Details = Partial<Site>;

/** Shorthands for the sites of one SDK and role. Names are separated by spaces. */
export function sitesOf(
  sdk: Shared['sdk'],
  role: Role,
  from: RegExp,
): {
  builds(names: string, details?: Details): Site;
  stdio(names: string, details?: Details): Site;
  http(names: string, details?: Details): Site;
  sse(names: string, details?: Details): Site;
} {
  const maker =
    (base: Pick<Site, 'effect' | 'transport'>) =>
    (names: string, details: Details = {}): Site => ({ sdk, role, from, names: names.split(' '), ...base, ...details });
  return {
    builds: maker({ effect: 'role' }),
    stdio: maker({ effect: 'transport', transport: 'stdio' }),
    http: maker({ effect: 'transport', transport: 'streamable-http' }),
    sse: maker({ effect: 'transport', transport: 'http+sse' }),
  };
}

/** With this test a project sends legacy requests to a transport of its own, beside the modern handler. */
export const legacyRouter = 'isLegacyRequest';

export const modernName = /2026.?07.?28|July2026/;
export const legacyName = /202[45].?\d\d.?\d\d|(?:March|June|November)202[45]|LATEST_LEGACY|LegacyProtocolVersions/;

export const pinnedRevision: Meanings<EraEffect> = [
  [modernName, 'modern-only'],
  [legacyName, 'legacy-only'],
];

export const revisionList: Meanings<EraEffect> = [
  [new RegExp(`^(?=.*(?:${modernName.source}))(?=.*(?:${legacyName.source}))`), 'enables-modern'],
  ...pinnedRevision,
];

export const transportNames: Meanings<Transport> = [
  [/^"stdio"$|^"[^"]*\.(?:py|js)"$|stdio(?:_client|\w*Transport|ServerParameters)\(/i, 'stdio'],
  [/^"sse"$|^"https?:.*\/sse\/?"$|sse(?:_client|\w*Transport)\(|Mode\.Sse$/i, 'http+sse'],
  [
    /^"(?:streamable[-_]?http|http|httpStream)"$|^"https?:|streamable_?http\w*\(|Mode\.StreamableHttp$/i,
    'streamable-http',
  ],
];

export const anywhere = /^/;
export const always = (effect: EraEffect): Setting['meanings'] => [[anywhere, effect]];
export const literal = { after: /^\s*[({]/ };

/** A server's list of revisions can take an era away, but cannot switch one on. */
export const narrowing: Setting['meanings'] = revisionList.map(([value, effect]) => [
  value,
  effect === 'enables-modern' ? 'role' : effect,
]);
