/** What the desktop shell and the core that it forked say to each other, over the child's IPC channel. */

export interface PathQuestion {
  kind: 'folder' | 'file' | 'save';
  title?: string;
  defaultPath?: string;
}

export type CoreMessage =
  | { type: 'ready'; url: string }
  | { type: 'not-started'; reason: string }
  | { type: 'failed'; reason: string }
  | { type: 'opened'; register: string; isDemo: boolean; recent: string[] }
  | { type: 'choose'; id: number; question: PathQuestion }
  | { type: 'notify'; title: string; body: string };

export type ShellCommand = { type: 'new' | 'open' | 'back-up' | 'add'; path: string } | { type: 'audit' | 'demo' };

export type ShellMessage = ShellCommand | { type: 'chosen'; id: number; path: string | null };

export const secretHeader = 'x-launch-secret';
