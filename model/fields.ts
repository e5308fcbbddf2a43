import { z } from 'zod';
import { Endpoint } from './endpoint.ts';
import { componentKinds, transports } from './vocabulary.ts';

const text = z.string().trim().min(1).max(2000);
const list = z.array(text).max(5000);

/** What people type about a component, under the same names in the app, the estate file and spreadsheets. */
export const typedFields = {
  name: text,
  kind: z.enum(componentKinds),
  environment: text,
  owner: text,
  classification: text,
  hostApplication: text,
  sdk: text,
  sdkVersion: text,
  era: z.enum(['modern', 'dual', 'legacy']),
  versions: list,
  transport: z.enum(transports),
  authentication: text,
  authorizationServer: text,
  capabilities: list,
  extensions: list,
  tools: list,
  downstream: list,
  notes: text,
  /** An absolute path or a git URL. */
  repository: text,
  /** The names that a client gives itself in traffic. */
  callerNames: list,
  /** Out of use: kept on record, and left out of every verdict. */
  retired: z.boolean(),
};

export const Fields = z
  .object({
    ...typedFields,
    endpoint: Endpoint,
    /** The alias of the package, script or bridged URL that its command starts. */
    launches: text,
    /** Aliases of the servers that a client uses. */
    uses: list,
  })
  .partial();
export type Fields = z.infer<typeof Fields>;

/** Null takes back what was entered. */
export type FieldChanges = { [Name in keyof Fields]?: Fields[Name] | null };
