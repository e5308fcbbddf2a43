import { type Language, languages } from '../../knowledge/source/languages.ts';
import { type EraEffect, type Meanings, type Setting, type Site, transportNames } from '../../knowledge/source/site.ts';
import { sites } from '../../knowledge/source/sites.ts';
import { unique } from '../../model/lists.ts';
import type { Signal } from '../../model/scan.ts';
import { type Call, callsOf } from './calls.ts';
import { type Expression, endOf, expressionAt, isConditional, itemsAt, trimmed } from './expressions.ts';
import { limited } from './limits.ts';
import { type SourceFile, textBefore } from './source-file.ts';
import { spellValue, type Value, valuesAt } from './values.ts';

export type FoundSignal = Pick<Signal, 'role' | 'effect' | 'transport' | 'sdk' | 'match'> & { offset: number };

/** Files that can hold a site without importing an SDK themselves. */
const indirect: Partial<Record<Language, RegExp>> = {
  javascript: /new (?:Mcp|MCP)?Client\(|setVersionNegotiation|createMcpHandler|serveStdio|addMcpServer/,
  python: /MCPServer(?:Stdio|Sse|StreamableHttp)|mcp\.run\(/,
  csharp: /WithHttpTransport|HttpServerTransportOptions/,
};

/** What a file must hold to be worth reading for signals. */
export function signalCues(language: Language): RegExp[] {
  const more = indirect[language];
  return [languages[language].sdkImport, ...(more ? [more] : [])];
}

const anyName = new Map(
  Object.entries(sites).map(([language, all]) => {
    const names = all.flatMap(({ names, settings = [] }) => [
      ...names,
      ...settings.flatMap(({ setter }) => setter ?? []),
    ]);
    return [language, new RegExp(`\\b(?:${unique(names).join('|')})\\b`)];
  }),
);

export function signalsIn(file: SourceFile): FoundSignal[] {
  const { language, text } = file;
  if (!signalCues(language).some((cue) => cue.test(text)) || !anyName.get(language)?.test(text)) return [];
  const calls = callsOf(file, sites[language]);
  const set = setterSignals(file, calls);
  return [...calls.flatMap((call) => callSignals(call, set.decided.has(call))), ...set.signals];
}

function callSignals(call: Call, isDecided: boolean): FoundSignal[] {
  const { site, offset, name, items } = call;
  const signal = { role: site.role, sdk: site.sdk, offset, match: name, transport: site.transport ?? null };
  if (site.chosenBy) return transportsOf(call).map((transport) => ({ ...signal, effect: 'transport', transport }));
  let signals: FoundSignal[] = [{ ...signal, effect: isDecided ? 'transport' : site.effect }];
  let isSet = false;
  for (const setting of site.settings ?? []) {
    if (!setting.at || isDecided) continue;
    const values = items ? valuesAt(items, setting.at) : (['unknown'] as const);
    const effects = unique(values.map((value) => (value === 'absent' ? site.effect : effectOf(value, setting))));
    if (effects.every((effect) => effect === site.effect || effect === 'role')) continue;
    const match = setting.at.findLast((key) => typeof key === 'string' && key !== 'mode' && key !== '*');
    const found = effects.map((effect) => ({
      ...signal,
      effect,
      match: String(match ?? name),
      transport: setting.transport ?? signal.transport,
    }));
    // A later setting can narrow what an earlier one switched on, but not undo a restriction.
    const stands = setting.transport
      ? signals
      : isSet
        ? signals.filter(({ effect }) => effect !== 'enables-modern')
        : [];
    signals = [...stands, ...found];
    isSet = true;
  }
  return signals.filter(({ effect, transport }) => effect !== 'transport' || transport);
}

/** Null stands for a transport that is chosen at run time. */
function transportsOf({ site, items }: Call): Signal['transport'][] {
  const given = (site.chosenBy ?? [])
    .flatMap((path) => valuesAt(items ?? [], path))
    .filter((value) => value !== 'absent');
  if (given.length === 0) return [site.transport ?? null];
  return unique(given.map((value) => meaningOf(value, transportNames) ?? null));
}

function effectOf(value: Value, { meanings }: Setting): EraEffect {
  return meaningOf(value, meanings) ?? 'undecided';
}

function meaningOf<Meaning>(value: Value, meanings: Meanings<Meaning>): Meaning | undefined {
  const spelled = typeof value === 'string' ? null : spellValue(value);
  return spelled === null ? undefined : meanings.find(([pattern]) => pattern.test(spelled))?.[1];
}

/** Settings made apart from the call. Each replaces the default of the nearest call that it can belong to. */
function setterSignals(file: SourceFile, calls: Call[]): { signals: FoundSignal[]; decided: Set<Call> } {
  const signals: FoundSignal[] = [];
  const decided = new Set<Call>();
  for (const [setting, site] of settersFor(file)) {
    const own = calls.filter((call) => call.site.settings?.includes(setting));
    const rivals = calls.filter((call) => call.site.settings?.some(({ setter }) => setter === setting.setter));
    for (const { index: offset, 0: match } of limited(
      file.code.matchAll(new RegExp(`\\b${setting.setter}\\b`, 'g')),
      'calls or settings of one kind',
    )) {
      const value = valueSetAt(file, offset, offset + match.length);
      const [nearest] = rivals.toSorted((a, b) => Math.abs(a.offset - offset) - Math.abs(b.offset - offset));
      if (!value || (nearest ? !own.includes(nearest) : setting.apart?.test(file.code) === false)) continue;
      // With no value it is read, not set.
      if (value.start === value.end && !meaningOf(value, setting.meanings)) continue;
      const meant = effectOf(value, setting);
      if (meant === 'role') continue;
      const effect = isConditional(file, offset, nearest?.offset ?? -1) ? 'undecided' : meant;
      // Outside the call's own arguments, it may hold for other calls too.
      const isArgument = nearest?.items?.some(({ start, end }) => start <= offset && offset < end);
      const transport = setting.transport ?? (isArgument ? nearest?.site.transport : null) ?? null;
      signals.push({ role: site.role, sdk: site.sdk, offset, match, effect, transport });
      if (nearest && (!transport || transport === nearest.site.transport)) decided.add(nearest);
    }
  }
  return { signals, decided };
}

function settersFor({ language, text }: SourceFile): Map<Setting, Site> {
  const possible = sites[language].filter(
    (site) => site.settings && (language === 'javascript' || site.from.test(text)),
  );
  return new Map(
    possible.flatMap((site) =>
      (site.settings ?? [])
        .filter(({ setter }) => setter && text.includes(setter))
        .map((setting) => [setting, site] as const),
    ),
  );
}

/** The value in `name = value`, `name: value`, `name(value)`, or the body of Rust's `fn name`. */
function valueSetAt(file: SourceFile, start: number, end: number): Expression | null {
  const { code } = file;
  if (/\bfn\s+$/.test(textBefore(code, start))) {
    const body = endOf(code, code.indexOf('{', end) + 1);
    return trimmed(file, code.indexOf('{', end) + 1, body);
  }
  const joint = /^\s*(?:\(|=(?![=>])|:(?![:=]))/.exec(code.slice(end, end + 40))?.[0];
  if (!joint) return null;
  if (!joint.endsWith('(')) return expressionAt(file, end + joint.length);
  const items = itemsAt(file, end + joint.length - 1);
  return trimmed(file, items[0]?.start ?? end, items.at(-1)?.end ?? end);
}
