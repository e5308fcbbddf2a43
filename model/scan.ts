import { z } from 'zod';
import { Endpoint } from './endpoint.ts';
import { ecosystems, features, roles, transports } from './vocabulary.ts';

/** A place to scan. `locator` is an absolute path, a git URL without credentials, or a host name. */
export const Source = z.object({
  kind: z.enum(['folder', 'git', 'home', 'this-machine', 'ssh', 'image', 'sbom']),
  locator: z.string(),
  /** The machine whose disk `locator` is on. Null for git and SSH sources. */
  machine: z.string().nullable(),
});
export type Source = z.infer<typeof Source>;

/** Paths in a report are relative to its source and use "/". A unit is named by its `id`. */
const inUnit = { unit: z.string(), file: z.string() };
const context = z.enum(['code', 'test', 'example', 'config']);

/** One buildable project: a repository has one, a monorepo several. */
export const Unit = z.object({
  /** Its folder ("." at the top), or its file where the file is the whole project. */
  id: z.string(),
  name: z.string(),
  /** The name it is published under, by which launchers find it. */
  published: z
    .object({ ecosystem: z.enum(ecosystems), package: z.string(), version: z.string().nullable() })
    .nullable(),
  /** Empty where neither the SDK nor the source settles it. */
  roles: z.array(z.enum(roles)),
  /** From CODEOWNERS. */
  owners: z.array(z.string()),
  remote: z.string().nullable(),
  commit: z.string().nullable(),
  /** Addresses that the project says it is served at, in `server.json`. */
  urls: z.array(z.string()),
  /** False for a jar, a Go program, an image or an SBOM, whose code was not read. */
  hasSource: z.boolean(),
  /** Holds an SDK without being a client or a server: a test fixture, or a project that only a library brought it into. */
  incidental: z.literal(true).optional(),
});
export type Unit = z.infer<typeof Unit>;

export const SdkVersion = z.object({
  ecosystem: z.enum(ecosystems),
  package: z.string(),
  /** Resolved: locked, pinned exactly or installed. */
  version: z.string().nullable(),
  /** As declared. */
  range: z.string().nullable(),
  direct: z.boolean(),
});
export type SdkVersion = z.infer<typeof SdkVersion>;

export const SdkUse = SdkVersion.extend({ ...inUnit, dev: z.boolean() });
export type SdkUse = z.infer<typeof SdkUse>;

/** A use of a deprecated or removed feature. `match` is the name that was found, never the source line. */
export const Usage = z.object({
  ...inUnit,
  line: z.number(),
  feature: z.enum(features),
  role: z.enum(roles).nullable(),
  context,
  match: z.string(),
});
export type Usage = z.infer<typeof Usage>;

/** Code that builds a client or server, picks a transport, or decides an era. */
export const Signal = z.object({
  ...inUnit,
  line: z.number(),
  role: z.enum(roles),
  effect: z.enum(['role', 'transport', 'enables-modern', 'modern-only', 'legacy-only', 'enables-legacy', 'undecided']),
  /** Null where it holds for every transport. */
  transport: z.enum(transports).nullable(),
  /** The id in `knowledge/` of the SDK it belongs to; null for hand-written protocol code. */
  sdk: z.string().nullable(),
  context,
  match: z.string(),
});
export type Signal = z.infer<typeof Signal>;

/** One server definition in a host application's config. */
export const ConfigEntry = z.object({
  host: z.string(),
  name: z.string(),
  transport: z.enum(transports),
  /** For a bridge, its remote target. */
  url: z.string().nullable(),
  /** What the launcher fetches; for a bridge, the bridge. */
  package: z.string().nullable(),
  version: z.string().nullable(),
  enabled: z.boolean(),
  file: z.string(),
  line: z.number().nullable(),
  /** The keys that lead to the entry in its file. */
  pointer: z.array(z.string()),
  registry: z.enum(['npm', 'pypi', 'oci', 'nuget', 'golang']).nullable(),
  /** The launcher fetches whatever is newest, so its era can change overnight. */
  unpinned: z.boolean(),
  /** The absolute path of local code that it runs. */
  script: z.string().nullable(),
  /** The server itself: for a bridge, what is behind it. */
  endpoint: Endpoint,
  bridged: z.boolean(),
  /** SDKs installed behind the launcher, where they are on disk. */
  sdks: z.array(SdkVersion),
  /** Host settings that decide the era for this entry. */
  optIn: z.enum(['enables-modern', 'modern-only', 'legacy-only']).nullable(),
});
export type ConfigEntry = z.infer<typeof ConfigEntry>;

export const InstalledHost = z.object({ host: z.string(), version: z.string().nullable(), file: z.string() });
export type InstalledHost = z.infer<typeof InstalledHost>;

/** A file or folder that could not be read: a gap in coverage. */
export const Problem = z.object({ file: z.string(), reason: z.string() });
export type Problem = z.infer<typeof Problem>;

/** All that one scan saw. Lists are in a fixed order and hold no time, so an unchanged source gives an equal report. */
export const ScanReport = z.object({
  source: Source,
  units: z.array(Unit),
  sdks: z.array(SdkUse),
  usages: z.array(Usage),
  signals: z.array(Signal),
  servers: z.array(ConfigEntry),
  hosts: z.array(InstalledHost),
  problems: z.array(Problem),
  /** Things passed over in files that were read, such as one bad entry. */
  warnings: z.array(Problem),
  /** How many files of each kind were read. */
  covered: z.record(z.string(), z.number()),
});
export type ScanReport = z.infer<typeof ScanReport>;
