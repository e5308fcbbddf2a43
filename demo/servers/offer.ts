import type { Listener } from './loopback.ts';

export interface SampleTool {
  name: string;
  description: string;
  effect: 'reads' | 'writes' | 'destroys';
}

/** What a sample server offers, whichever SDK serves it. Each tool takes one optional argument, `text`. */
export interface Offer {
  name?: string;
  version?: string;
  tools?: readonly SampleTool[];
  /** Declares the deprecated `logging` capability. */
  logging?: boolean;
  onToolRun?(tool: string): void;
}

/** An SDK's side of one server: what answers its requests. */
export interface Mounted {
  listener: Listener;
  openSessions(): number;
  close(): Promise<void>;
}

const defaultTools: readonly SampleTool[] = [
  { name: 'echo', description: 'Returns the text it is given', effect: 'reads' },
  { name: 'add_note', description: 'Adds a note', effect: 'writes' },
  { name: 'delete_notes', description: 'Deletes every note', effect: 'destroys' },
];

export const sampleResource = { name: 'about', uri: 'sample://about', text: 'A sample server.' };
export const samplePrompt = { name: 'summarise', description: 'Asks for a summary', text: 'Summarise today.' };

export function identityOf({ name = 'sample', version = '1.0.0' }: Offer): { name: string; version: string } {
  return { name, version };
}

export function capabilitiesOf({ logging }: Offer): { logging?: Record<string, never> } {
  return logging ? { logging: {} } : {};
}

interface ToolDefinition {
  name: string;
  description: string;
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; idempotentHint: boolean };
  run(input: { text?: string }): { content: { type: 'text'; text: string }[] };
}

export function toolsOf({ tools = defaultTools, onToolRun }: Offer): ToolDefinition[] {
  return tools.map(({ name, description, effect }) => ({
    name,
    description,
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'destroys',
      idempotentHint: effect !== 'writes',
    },
    run({ text = 'done' }) {
      onToolRun?.(name);
      return { content: [{ type: 'text', text }] };
    },
  }));
}
