import { allowListName } from '../../knowledge/source/gateways.ts';
import { endOf, expressionAt, trimmed } from './expressions.ts';
import { limited } from './limits.ts';
import type { SourceFile } from './source-file.ts';
import type { FoundUse } from './uses.ts';
import { spellValue } from './values.ts';

const allowListNames = new RegExp(allowListName.source, 'gi');
export const legacyMcpHeader = /mcp-(?:session-id|protocol-version)/i;

/** Whether a written-out list of headers leaves out one that modern requests need. */
export function dropsModernHeaders(list: string): boolean {
  const allowsAll = /(?<![\w-])\*|mcp-\*|prefix\W+mcp-(?!\w)/i.test(list);
  return !allowsAll && !(/mcp-method/i.test(list) && /mcp-name/i.test(list));
}

/** CORS lists in code that were written for MCP, but before its modern headers. */
export function headerListUses(file: SourceFile): FoundUse[] {
  if (!legacyMcpHeader.test(file.text)) return [];
  return limited(file.text.matchAll(allowListNames), 'calls or settings of one kind').flatMap(
    ({ index: offset, 0: match }) => {
      const { code, text } = file;
      const end = offset + match.length;
      const joint = /^["']?\]?\s*[:=,(]>?/.exec(text.slice(end, end + 40))?.[0];
      if (!joint || code[offset] === ' ') return [];
      const start = end + joint.length;
      const value = joint.endsWith('(') ? trimmed(file, start, endOf(code, start)) : expressionAt(file, start);
      const list = spellValue(value) ?? '';
      const isWhole =
        !/\.\.\.|\$\{/.test(list) && !/[{[(,] ?[A-Za-z_][\w.:]* ?[,}\])]/.test(list.replace(/"[^"]*"/g, '""'));
      return isWhole && legacyMcpHeader.test(list) && dropsModernHeaders(list)
        ? [{ feature: 'header-allow-list', role: 'server', match, offset }]
        : [];
    },
  );
}
