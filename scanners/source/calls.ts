import type { Site } from '../../knowledge/source/site.ts';
import { uniqueBy } from '../../model/lists.ts';
import { bracketsAround, type Expression, endOf, itemsAt } from './expressions.ts';
import { type Binding, isInImport, originOf } from './imports.ts';
import { limited } from './limits.ts';
import { matchesIn, remembered, wholeName } from './patterns.ts';
import { type SourceFile, textBefore } from './source-file.ts';

export interface Call {
  site: Site;
  /** The SDK's name for it, whatever the file calls it. */
  name: string;
  offset: number;
  /** Null where the arguments are given out of sight. */
  items: Expression[] | null;
}

const patternsOf = remembered((site: Site) => {
  const names = `(?:${site.names.join('|')})`;
  return { whole: new RegExp(`^${names}$`), anywhere: new RegExp(`\\b${names}\\b`, 'g') };
});

/** The places where a file calls one of these sites. */
export function callsOf(file: SourceFile, sites: Site[]): Call[] {
  const followsImports = file.language === 'javascript' || file.language === 'python';
  const bindings = file.imports.bindings.map((binding) => (mayBePassedOn(binding) ? originOf(file, binding) : binding));
  // Many sites share one SDK.
  const importedFrom = remembered((from: RegExp): Binding[] | null => {
    if (!followsImports) return from.test(file.text) ? bindings : null;
    const found = bindings.filter(({ module }) => from.test(module));
    return found.length > 0 ? found : null;
  });
  return sites.flatMap((site) => {
    const imported = importedFrom(site.from);
    if (!imported) return [];
    if ((site.beside && !site.beside.test(file.code)) || site.unless?.test(file.code)) return [];
    return limited(mentions(file, site, imported, followsImports && !site.method), 'calls or settings of one kind')
      .filter(({ offset }) => !isInImport(file, offset))
      .flatMap((mention) => callAt(file, site, mention) ?? []);
  });
}

function mayBePassedOn({ name }: Binding): boolean {
  return /^(?:(?:Mcp|MCP)?Client|createMcpHandler|serveStdio|\w+(?:Client|Server)Transport)$/.test(name);
}

interface Mention {
  name: string;
  offset: number;
  end: number;
}

function mentions({ code }: SourceFile, site: Site, imported: Binding[], mustBeImported: boolean): Mention[] {
  const { whole, anywhere } = patternsOf(site);
  const renamed = uniqueBy(
    imported.filter(({ name, local }) => whole.test(name) && (mustBeImported || local !== name)),
    ({ local }) => local,
  );
  const byLocalName = renamed.flatMap(({ name, local }) =>
    matchesIn(code, wholeName(local)).map(({ index }) => ({
      name,
      offset: index,
      end: index + local.length,
    })),
  );
  const byOwnName = matchesIn(code, anywhere)
    .filter(({ index }) => {
      if (!mustBeImported) return !site.method || code[index - 1] === '.';
      const qualifier = /([\w$.]+)\.$/.exec(code[index - 1] === '.' ? textBefore(code, index) : '')?.[1];
      const root = (name: string): string | undefined => name.split('.')[0];
      return imported.some(({ local }) => (qualifier ? root(local) === root(qualifier) : local === '*'));
    })
    .map(({ index, 0: name }) => ({ name: name.replace(/\s/g, ''), offset: index, end: index + name.length }));
  return [...byLocalName, ...byOwnName];
}

function callAt(file: SourceFile, site: Site, { name, offset, end }: Mention): Call | null {
  const { code } = file;
  const before = textBefore(code, offset);
  const after = code.slice(end, end + 200);
  if (site.receiver && !site.receiver.test(before)) return null;
  if (/\b(?:def|fn|func|fun|function|class)\s+$/.test(before)) return null;
  if (site.notInside && isHandedTo(file, offset, site.notInside)) return null;
  const call = { site, name, offset };
  if (/\bextends\s+(?:[\w$]+\.)?$|\bclass \w+\((?:\w+\.)*$/.test(before))
    return { ...call, items: superArguments(file, end) };
  const opening = /^\s*(?:<[^()]{0,150}>|\[[\w., ]*\])?\(/.exec(after)?.[0];
  if (site.after ? !site.after.test(after) : !opening) return null;
  return { ...call, items: opening ? itemsAt(file, end + opening.length - 1) : [] };
}

function superArguments(file: SourceFile, from: number): Expression[] | null {
  const { code } = file;
  const body = code.indexOf('{', from);
  const call = file.language === 'javascript' ? /\bsuper\(/.exec(code.slice(body, endOf(code, body + 1))) : null;
  return call ? itemsAt(file, body + call.index + 'super'.length) : null;
}

/** Whether the thing built here is an argument of `callee`, in place or through a variable. */
function isHandedTo(file: SourceFile, offset: number, callee: string): boolean {
  const { code } = file;
  const local = file.imports.bindings.find(({ name }) => name === callee)?.local ?? callee;
  if ([...bracketsAround(code, offset)].some((open) => textBefore(code, open + 1).endsWith(`${local}(`))) return true;
  const variable = /(\w+)\s*=\s*new\s+$/.exec(textBefore(code, offset))?.[1];
  const call = code.indexOf(`${local}(`, offset);
  if (!variable || call === -1 || new RegExp(`connect\\(\\s*${variable}\\b`).test(code)) return false;
  return new RegExp(`\\b${variable}\\b`).test(code.slice(call, endOf(code, call + local.length + 1)));
}
