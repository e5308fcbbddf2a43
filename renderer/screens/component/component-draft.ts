import { join } from 'shlex';
import type { Endpoint } from '../../../model/endpoint.ts';
import { UserError } from '../../../model/errors.ts';
import type { ComponentView } from './component-view.ts';

const textFields = [
  'name',
  'kind',
  'environment',
  'owner',
  'classification',
  'repository',
  'hostApplication',
  'sdk',
  'sdkVersion',
  'era',
  'versions',
  'transport',
  'authentication',
  'authorizationServer',
  'capabilities',
  'extensions',
  'tools',
  'downstream',
  'callerNames',
  'notes',
] as const;
const addressFields = ['url', 'headers', 'command', 'cwd', 'env'] as const;

export type TextName = (typeof textFields)[number] | (typeof addressFields)[number];

/** A component as it stands in the form. */
export type ComponentDraft = Record<TextName, string> & { uses: ComponentView['entered'] };

export function draftOf(component?: ComponentView): ComponentDraft {
  const declared = component?.declared ?? {};
  const texts = Object.fromEntries(textFields.map((name) => [name, [declared[name] ?? []].flat().join(', ')]));
  return {
    ...(texts as Record<(typeof textFields)[number], string>),
    ...addressOf(declared.endpoint),
    name: component?.name ?? '',
    kind: component?.kind ?? 'server',
    uses: component?.entered ?? [],
  };
}

/** A masked address is left blank, so that a mask is never saved in place of the secret. */
function addressOf(endpoint: Endpoint | undefined): Record<(typeof addressFields)[number], string> {
  if (!endpoint || endpoint.masked) return { url: '', headers: '', command: '', cwd: '', env: '' };
  const lines = (pairs: Record<string, string>, between: string): string[] =>
    Object.entries(pairs).map((pair) => pair.join(between));
  return {
    url: [endpoint.url, lines(endpoint.query, '=').join('&')].filter(Boolean).join('?'),
    headers: lines(endpoint.headers, ': ').join('\n'),
    command: join(endpoint.command ?? []),
    cwd: endpoint.cwd ?? '',
    env: lines(endpoint.env, '=').join('\n'),
  };
}

/** Only what was changed, so that a colleague's edit to another field stands. The address goes as a whole. */
export function changesIn(draft: ComponentDraft, before: ComponentDraft): Record<string, unknown> {
  const changed = (name: TextName): boolean => draft[name] !== before[name];
  const { url, command, cwd } = draft;
  return {
    ...Object.fromEntries(textFields.filter(changed).map((name) => [name, draft[name]])),
    ...(draft.uses !== before.uses && { uses: draft.uses.map(({ alias }) => alias) }),
    ...(addressFields.some(changed) && {
      url,
      command,
      cwd,
      headers: pairsIn(draft.headers, ':'),
      env: pairsIn(draft.env, '='),
    }),
  };
}

function pairsIn(text: string, between: ':' | '='): Record<string, string> | null {
  const pairs = text.split('\n').flatMap((line, index) => {
    const at = line.indexOf(between);
    if (at > 0) return [[line.slice(0, at).trim(), line.slice(at + 1).trim()]];
    if (line.trim() === '') return [];
    const [what, form] = between === ':' ? ['headers', 'Name: value'] : ['environment variables', 'NAME=value'];
    throw new UserError(`Line ${index + 1} of the ${what} is not written like "${form}".`);
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : null;
}
