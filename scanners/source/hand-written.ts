import { languages } from '../../knowledge/source/languages.ts';
import type { Role } from '../../model/vocabulary.ts';
import { inString } from './lex.ts';
import type { FoundSignal } from './signals.ts';
import { type SourceFile, textBefore } from './source-file.ts';
import type { FoundUse } from './uses.ts';

export const discoverCue = 'server/discover';

/** Clients send the opening request; servers compare or dispatch on its name. Null where neither is plain. */
function openingRole({ text }: SourceFile, offset: number): Role | null {
  const before = textBefore(text, offset - 1).replace(/\\$/, '');
  const after = text.slice(offset, offset + 60).replace(/^[\w/]+["']/, '');
  if (/(?:[!=]=|\bcase|\bwhen|\.equals\()\s*$/.test(before) || /^\s*(?:=>|->|:|[!=]=|\.equals\()/.test(after))
    return 'server';
  return /(?:\b[mM]ethod\\?["']?\s*(?::|=>?)|\((?:\s*[\w.&]+,){0,2})\s*$/.test(before) ? 'client' : null;
}

/** What protocol code written without an SDK shows of its role and era. */
export function handWrittenSignals(file: SourceFile, uses: FoundUse[]): FoundSignal[] {
  const { text, language } = file;
  const handshakes = uses.filter(({ match }) => match === 'initialize');
  if (handshakes.length === 0 && !text.includes(discoverCue)) return [];
  if (languages[language].sdkImport.test(text) || !/jsonrpc|protocolVersion/i.test(text)) return [];
  const discoveries = [...text.matchAll(/(?<=["'])server\/discover(?=\\?["'])/g)]
    .filter(({ index }) => file.code[index] === inString)
    .map(({ index }) => ({ offset: index, match: discoverCue }));
  // Naming the modern request does not show that the rest of the revision is there, or what happens on failure.
  const effect = discoveries.length > 0 ? 'undecided' : 'legacy-only';
  return [...handshakes, ...discoveries].flatMap(({ offset, match }) => {
    const role = openingRole(file, offset);
    return role ? [{ role, effect, transport: null, sdk: null, match, offset }] : [];
  });
}
