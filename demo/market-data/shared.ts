import { randomBytes } from 'node:crypto';
import { type CallToolResult, InMemoryServerEventBus, type McpServer } from '@modelcontextprotocol/server';
import type { TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import type { ResearchContext } from './contexts.ts';
import type { Faults } from './faults.ts';
import type { Order } from './orders.ts';
import { ReportStore } from './report-store.ts';

/** All that outlives a request. In a real deployment: a database, a message bus and a secret store. */
export class Backend {
  readonly contexts = new Map<string, ResearchContext>();
  readonly orders: Order[] = [];
  readonly watchlist = new Set<string>();
  readonly backtestedDays = new Map<string, number>();
  readonly bus = new InMemoryServerEventBus();
  readonly approvalKey = randomBytes(32);
  readonly reports: ReportStore;

  constructor(faults: Faults) {
    this.reports = new ReportStore(faults);
  }
}

export interface Replica {
  backend: Backend;
  /** What this replica alone can see. Only the twin keeps anything here. */
  local: Backend;
  faults: Faults;
  /** Where the OTLP collector and the news vendor listen. */
  collector: string;
  newsVendor: string;
}

/** What one request is served with. */
export interface Serving extends Replica {
  server: McpServer;
  tasks: TasksExtension;
  /** From the verified token, never from an argument or a header that the caller chose. */
  user: string;
}

export const readOnly = { readOnlyHint: true };
export const additive = { readOnlyHint: false, destructiveHint: false };

export function answer(data: Record<string, unknown>): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: data };
}

/** A tool error, so that the model can read why and recover. */
export function refusal(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
