/** Gateway, proxy and alert configuration. */

import {
  allowListName,
  configExtensions,
  configFolders,
  configNames,
  oldTransportSetting,
  retiredCode,
  routesByKey,
  sessionHeaderInConfig,
  stickyCue,
  stickyDirectives,
} from '../../knowledge/source/gateways.ts';
import type { Feature } from '../../model/vocabulary.ts';
import { dropsModernHeaders, legacyMcpHeader } from './header-lists.ts';
import { limited } from './limits.ts';
import { ancestry, type OutlineLine, outlineOf, textOf } from './outline.ts';
import type { Search } from './search.ts';
import type { FoundUse } from './uses.ts';

const cues = [
  'mcp[-_]session[-_]id',
  stickyCue,
  allowListName.source,
  '-32(?:002|042)',
  'proxy_pass_request_headers',
  String.raw`protocol ?[:=] ?["']?sse|sse-(?:message-)?endpoint|sse\.connections| sse:`,
].join('|');
const anyCue = new RegExp(cues, 'i');

export const configSearch: Search = {
  globs: [
    ...configExtensions.map((end) => `*.${end}`),
    ...configNames,
    ...configFolders.map((folder) => `**/${folder}/*`),
    '!*[-.]lock.{json,yaml}',
  ],
  patterns: [`(?i:${cues})`],
};

/** Lockfiles, API descriptions, recordings, translations and CI jobs route nothing. */
export function isConfig(path: string): boolean {
  return !/(?:^|\/)(?:\.github|\w*cassettes?|locales?|i18n|crds?)\/|(?:lock|openapi|swagger|schema|postman)[^/]*$|\.(?:md|d\.[cm]?ts|[cm]?js)$/i.test(
    path,
  );
}

const sticky = new RegExp(`(?<![a-z])(?:${stickyDirectives.join('|')})`, 'i');
const stickyHint = new RegExp(stickyCue, 'i');
const proseKey =
  /^\s*(?:- )?["']?(?:description|summary|message|title|notes?|comment|help|runbook\w*|content|text|body)["']?\s*[:=]/i;
const mentionsMcp = /mcp(?!u)/i;

export function configUses(path: string, text: string): FoundUse[] {
  if (!mentionsMcp.test(text) && !mentionsMcp.test(path) && !/-32002/.test(text)) return [];
  const lines = outlineOf(path, text);
  const uses: FoundUse[] = [];
  const scopes = new Scopes(path, lines);
  const watchesErrors =
    /alert|monitor|alarm|\bexpr\b|query|filter/i.test(text) && !/\beth_|ethereum|\blsp\b/i.test(text);
  const hasOldClients = /\bsse:/.test(text) && text.includes('spring');
  const rules = lines.filter((line) => anyCue.test(line.text) || (hasOldClients && line.text.includes(' url:')));
  for (const line of limited(rules, 'routing or alert rules')) {
    const found = (feature: Feature, match: string, role: FoundUse['role'] = 'server'): void => {
      if (!ancestry(line).some((outer) => proseKey.test(outer.text)))
        uses.push({ feature, role, match, offset: line.offset });
    };
    const session = line.text.match(sessionHeaderInConfig)?.[0];
    const directive = stickyHint.test(line.text) ? stickyDirectiveOn(lines, line) : undefined;
    if (session) found('sessions', session);
    if (
      session &&
      ancestry(line)
        .slice(0, 4)
        .some((outer) => routesByKey.test(outer.text))
    )
      found('sticky-routing', session);
    else if (directive && !legacyMcpHeader.test(textOf(lines, line)) && scopes.servesMcp(line))
      found('sticky-routing', directive);

    const allowList = allowListOn(lines, line);
    if (
      allowList &&
      dropsModernHeaders(allowList.list) &&
      (legacyMcpHeader.test(allowList.list) || scopes.servesMcp(line))
    ) {
      found('header-allow-list', allowList.name);
    }
    const code = watchesErrors ? line.text.match(retiredCode)?.[0] : undefined;
    if (code) found('retired-error-codes', code, null);
    const setting = /sse|url/i.test(line.text) ? settingOn(line) : '';
    if (oldTransportSetting.test(setting)) found('http-sse', 'sse', setting.includes('.client.') ? 'client' : 'server');
  }
  return uses;
}

/** A directive's value may be on the lines below it. */
function stickyDirectiveOn(lines: OutlineLine[], line: OutlineLine): string | undefined {
  const found = sticky.exec(textOf(lines, { index: line.index, end: line.index + 8 }));
  return found && found.index < line.text.length ? found[0] : undefined;
}

function allowListOn(lines: OutlineLine[], line: OutlineLine): { name: string; list: string } | null {
  if (/proxy_pass_request_headers\s+off/.test(line.text)) {
    return { name: 'proxy_pass_request_headers', list: textOf(lines, line.parent ?? line) };
  }
  const name = allowListName.exec(line.text);
  if (!name || /\w$|<\/$/.test(line.text.slice(0, name.index).replace(/cors|header$/i, ''))) return null;
  const rest = textOf(lines, line).slice(name.index + name[0].length);
  // Envoy gives a header's name and its value as two keys.
  const list =
    /^\W*$/.test(rest) && /^\s*value:/.test(lines[line.end]?.text ?? '') ? (lines[line.end]?.text ?? '') : rest;
  const isWrittenOut =
    /content-type|authorization|accept|mcp-|x-\w/i.test(list) && !/\$[\w{]|\{\{|\bvar\.|allViewer/.test(list);
  return isWrittenOut ? { name: name[0], list } : null;
}

/** `a.b.c=value`, from a properties file or from nested YAML. */
function settingOn(line: OutlineLine): string {
  const keys = ancestry(line).map(({ text }) => text.trim().replace(/\s*[:=].*/, ''));
  return `${keys.reverse().join('.')}=${line.text.replace(/^[^:=]*[:=]?\s*/, '')}`;
}

const blockStart =
  /^\s*(?:upstream|location|backend|listen\s+[a-z]|frontend|resource|module|handle\w*|route|reverse_proxy|<Location|<Proxy|- (?:name|match|matches|host|path):)/;

/** Tells whether a rule is about MCP traffic, and not about the web shop in the same file. */
class Scopes {
  readonly #path: string;
  readonly #lines: OutlineLine[];
  readonly #answers = new Map<number, boolean>();

  constructor(path: string, lines: OutlineLine[]) {
    this.#path = path;
    this.#lines = lines;
  }

  servesMcp(line: OutlineLine): boolean {
    const outer = ancestry(line);
    const block = outer.find(({ text }) => blockStart.test(text));
    const scope = block ?? this.#document(line) ?? (outer.length > 3 ? outer.at(-3) : outer.at(-1)) ?? line;
    const answer =
      this.#answers.get(scope.index) ??
      (mentionsMcp.test(textOf(this.#lines, scope)) || (block !== undefined && this.#isTargetOfMcp(block)));
    this.#answers.set(scope.index, answer);
    const isNamed = outer.some(({ text }) => mentionsMcp.test(text));
    return answer || isNamed || (!block && mentionsMcp.test(this.#path.split('/').slice(-2).join('/')));
  }

  /** The Kubernetes object that the line belongs to. */
  #document({ index }: OutlineLine): Pick<OutlineLine, 'index' | 'end'> | null {
    const isBreak = ({ text }: OutlineLine): boolean => text.startsWith('---');
    const from = Math.max(0, index - 1000);
    const start = from + this.#lines.slice(from, index).findLastIndex(isBreak) + 1;
    const length = this.#lines.slice(start, index + 1000).findIndex(isBreak);
    const scope = { index: start, end: length === -1 ? this.#lines.length : start + length };
    return /^kind:/m.test(textOf(this.#lines, scope)) ? scope : null;
  }

  /** An nginx upstream or HAProxy backend that an MCP path is sent to. */
  #isTargetOfMcp(block: OutlineLine): boolean {
    const name = /^\s*(?:upstream|backend)\s+([\w-]+)/.exec(block.text)?.[1];
    if (!name) return false;
    this.#mcpRoutes ??= this.#lines
      .filter(
        (line) =>
          /_pass\s|use_backend\s/.test(line.text) &&
          mentionsMcp.test(`${line.text} ${line.parent?.text.match(/location.*/)?.[0]}`),
      )
      .flatMap(({ text }) => /(?:\/\/|use_backend\s+)([\w-]+)/.exec(text)?.[1] ?? []);
    return this.#mcpRoutes.includes(name);
  }

  #mcpRoutes?: string[];
}
