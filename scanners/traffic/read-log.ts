import { UserError } from '../../model/errors.ts';
import type { HopBlock } from '../../model/recording.ts';
import { listed } from '../../model/wording.ts';
import { textAt } from '../files/values.ts';
import { AccessLog } from './access-log.ts';
import { addHarEntry } from './har.ts';
import { type LogFile, lineSplitter } from './log-file.ts';
import type { LogReading } from './log-reading.ts';
import { SpanLog } from './span-log.ts';
import { type Attributes, attributesOf, readSpan, spansIn } from './spans.ts';

const headLength = 2 ** 20;
const savedByBrowser = /"creator"\s*:\s*\{[^{}]*"name"\s*:\s*"(?:WebInspector|WebKit|Firefox|Chrom|Safari|Playwright)/i;

export interface LogRead {
  format: 'HAR' | 'OpenTelemetry spans' | 'access log';
  spanBlocks: HopBlock[];
}

/** Tells the format from the start of the file, and streams it into `reading`. */
export async function readLog(file: LogFile, reading: LogReading): Promise<LogRead> {
  let head = '';
  for await (const chunk of file.chunks()) {
    head += chunk;
    if (head.length >= headLength) break;
  }
  if (/^\s*\{[^{}]*"log"\s*:\s*\{/.test(head) && /"(?:entries"\s*:\s*\[|creator"\s*:)/.test(head)) {
    reading.seesAll = !savedByBrowser.test(head);
    await readDocument(file, reading, ['$.log.entries.*'], (entry) => addHarEntry(reading, entry));
    return { format: 'HAR', spanBlocks: [] };
  }
  const isList = /^\s*\[\s*\{/.test(head);
  if (/\{\s*"resource(?:S|_s)pans"\s*:/.test(head)) {
    const log = new SpanLog(reading);
    const isLines = !isList && /^\s*\{\s?"resource(?:S|_s)pans".*\}\s*\n\s*\S/m.test(head);
    if (isLines) await readLines(file, reading, (line) => spansIn(line).map((span) => log.add(span)));
    else await readSpanDocument(file, reading, log, isList ? '$.*' : '$');
    log.finish();
    return { format: 'OpenTelemetry spans', spanBlocks: log.hops.take() };
  }
  const log = new AccessLog(reading);
  const addValue = (value: unknown): void => log.add(value, JSON.stringify(value));
  if (isList) await readDocument(file, reading, ['$.*'], addValue);
  else if (/^\s*\{\r?\n/.test(head)) await readDocument(file, reading, ['$'], addValue);
  else await readLines(file, reading, (line, text) => log.add(line, text));
  const missing = log.fields.missing().map((name) => `"${name}"`);
  if (missing.length > 0) throw new UserError(`no line has the field ${listed(missing)}`);
  return { format: 'access log', spanBlocks: [] };
}

async function readLines(
  file: LogFile,
  reading: LogReading,
  add: (line: unknown, text: string) => void,
): Promise<void> {
  const feed = lineSplitter((whole) => {
    const text = unwrapped(whole);
    const line = parseLine(text);
    if (line === undefined) reading.skip(text);
    else add(line, text);
  });
  for await (const chunk of file.chunks()) feed(chunk);
  feed('\n');
}

/** Docker keeps a line as text in JSON of its own, and syslog and Kubernetes put words before it. */
function unwrapped(text: string): string {
  if (text[0] !== '{') return text.slice(/^[^{"]+(?=\{")/.exec(text)?.[0].length);
  return (text.startsWith('{"log":"{') && textAt(parseLine(text), 'log')?.trim()) || text;
}

function parseLine(text: string): unknown {
  try {
    // A throw costs as much as many lines, so text that is plainly no object is not tried.
    return text[0] === '{' ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives each value at these paths as it is read. Where the JSON breaks off, what came before stands. */
async function readDocument(
  file: LogFile,
  reading: LogReading,
  paths: string[],
  add: (value: unknown, keys: unknown[]) => void,
): Promise<void> {
  const { JSONParser } = await import('@streamparser/json');
  const parser = new JSONParser({ paths, keepStack: false, separator: '' });
  const found: Parameters<typeof add>[] = [];
  let isBroken = false;
  parser.onValue = ({ value, key, stack }) => void found.push([value, [...stack.map((level) => level.key), key]]);
  parser.onError = () => {
    isBroken = true;
  };
  for await (const chunk of file.chunks()) {
    parser.write(chunk);
    for (const each of found.splice(0)) add(...each);
    if (isBroken) break;
  }
  if (!isBroken) parser.end();
  if (!isBroken) return;
  reading.skip();
  reading.unread.cutOff();
}

/** Exporters write a resource before its spans. A span that comes without one has no service. */
function readSpanDocument(file: LogFile, reading: LogReading, log: SpanLog, top: string): Promise<void> {
  const paths = ['resource', 'scopeSpans.*.spans.*', 'scope_spans.*.spans.*'].map((path) => `${top}.*.*.${path}`);
  let last: { group: unknown; resource: Attributes } | undefined;
  return readDocument(file, reading, paths, (value, keys) => {
    const group = keys.slice(0, top.split('.').length + 2).join();
    if (keys.at(-1) === 'resource') last = { group, resource: attributesOf(value) };
    else log.add(readSpan(value, last && last.group === group ? last.resource : new Map()));
  });
}
