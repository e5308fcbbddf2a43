import { z } from 'zod';
import { transports } from './vocabulary.ts';

/** How to reach a server, with its real secrets and unexpanded variables. Lives in memory only. */
export type LiveEndpoint = LiveHttpEndpoint | LiveStdioEndpoint;

export interface LiveHttpEndpoint {
  url: string;
  headers?: Record<string, string>;
}

export interface LiveStdioEndpoint {
  /** The program, then its arguments. */
  command: string[];
  cwd?: string;
  env?: Record<string, string>;
}

/** The same with its secrets removed: the only form that is stored or shown. */
export const Endpoint = z.object({
  /** Equal for two endpoints only where one probe answers for both. Probes are filed under it. */
  key: z.string(),
  transport: z.enum(transports),
  /** Without userinfo, query or fragment. Null for stdio. */
  url: z.string().nullable(),
  command: z.array(z.string()).nullable(),
  cwd: z.string().nullable(),
  /** Values are masked, apart from references to variables. */
  env: z.record(z.string(), z.string()),
  headers: z.record(z.string(), z.string()),
  query: z.record(z.string(), z.string()),
  /** Something was masked, so the real entry has to be read again to connect. */
  masked: z.boolean(),
  /** The variables, inputs and stored credentials that the entry names. */
  variables: z.array(z.string()),
  /** Set for stdio and loopback entries, which mean nothing on another machine. */
  machine: z.string().nullable(),
});
export type Endpoint = z.infer<typeof Endpoint>;
