import { at, statusOf } from '../../model/reply.ts';
import type { Purpose, Run, Turn } from '../../model/stage.ts';

/** Reads the OAuth requests of a run. */

export function turnsFor(run: Run | undefined, ...purposes: Purpose[]): Turn[] {
  return run?.turns.filter(({ purpose }) => purposes.includes(purpose)) ?? [];
}

export function grantsIn(run: Run | undefined): Turn[] {
  return turnsFor(run, 'token').filter((turn) => statusOf(turn) === 200);
}

function textAt(value: Parameters<typeof at>[0], name: string): string | undefined {
  const found = at(value, name);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

export function sent(turn: Turn | undefined, name: string): string | undefined {
  return textAt(turn?.request.body, name);
}

export function given(turn: Turn, name: string): string | undefined {
  return textAt(turn.response?.messages[0], name);
}

/** The client's id and secret, from the parameters or from Basic authentication. */
export function clientOf(turn: Turn): { id: string | undefined; secret: string | undefined } {
  const basic = /^Basic ((?:[\da-z+/]{4})*(?:[\da-z+/]{2}==|[\da-z+/]{3}=)?)$/i.exec(
    turn.request.headers.authorization ?? '',
  )?.[1];
  const [, id, secret] = /^([^:]+):(.*)$/s.exec(atob(basic ?? '')) ?? [];
  return { id: sent(turn, 'client_id') ?? id, secret: sent(turn, 'client_secret') ?? secret };
}

export function bearerOf({ request }: Turn): string | undefined {
  return /^Bearer (.+)/i.exec(request.headers.authorization ?? '')?.[1];
}

export function isUrlId(id: string | undefined): boolean {
  return /^https?:\/\//i.test(id ?? '');
}
