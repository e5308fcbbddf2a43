import { unique } from '../../model/lists.ts';
import type { Recording } from '../../model/recording.ts';
import { sumOf } from '../../model/traffic-sums.ts';
import { counted, listed } from '../../model/wording.ts';
import type { LogReading, Target } from '../../scanners/traffic/log-reading.ts';
import type { LogRead } from '../../scanners/traffic/read-log.ts';
import { type Filing, shownAddress } from './place-targets.ts';

export interface LogImport {
  summary: string[];
  format: LogRead['format'];
  calls: number;
  /** Counted by an earlier import. */
  repeats: number;
  unknownEra: number;
  /** Calls may be missing, so the log cannot open a gate for dropping legacy. */
  isInDoubt: boolean;
  skipped: LogReading['skipped'] & { unplaced: number };
}

interface Imported {
  source: string;
  format: LogRead['format'];
  reading: LogReading;
  targets: readonly Target[];
  placed: Map<Target, Filing>;
  recordings: readonly Recording[];
  inApp?: boolean;
}

const naming = (inApp = false): string =>
  inApp ? 'under "Server in this log" in Sources > Traffic' : 'with --server NAME';
const mapping = (field: string, inApp = false): string =>
  inApp ? `as ${field}=NAME under "Map other field names" in Sources > Traffic` : `with --field ${field}=NAME`;

const minute = (at: string): string => `${at.slice(0, 10)} ${at.slice(11, 16)}`;
const addresses = (targets: readonly Target[]): string =>
  listed(unique(targets.map(({ address }) => shownAddress(address))));

export function summarise({ source, format, reading, targets, placed, recordings, inApp }: Imported): LogImport {
  const totals = recordings.flatMap(({ callers }) => callers.map(({ total }) => total));
  const inEra = (era: string): number => sumOf(totals, (total) => (total.era === era ? total.calls : 0));
  const calls = sumOf(totals, (total) => total.calls);
  const repeats = sumOf([...placed.keys()], (target) => target.repeats);
  const left = targets.filter((target) => !placed.has(target));
  const skipped = { ...reading.skipped, unplaced: sumOf(left, ({ tally }) => tally.calls) };
  const names = (filings: Filing[]): string => listed(unique(filings.map(({ name }) => name)));
  const strangers = [...placed.values()].filter(({ registered }) => !registered);
  const periods = recordings.find((each) => each.periods.length > 0)?.periods ?? [];
  const doubts = unique(recordings.flatMap((each) => each.periods.flatMap(({ doubt }) => doubt ?? [])));
  const unknownEra = inEra('unknown');
  const unit = format === 'access log' ? 'line' : format === 'HAR' ? 'request' : 'span';
  const summary = [
    placed.size === 0
      ? `${source} has no MCP span. Its spans were kept for the traces that they belong to.`
      : `${counted(calls, 'new call')} to ${names([...placed.values()])} from ${source} (${format}): ${inEra('legacy').toLocaleString('en-US')} legacy, ${inEra('modern').toLocaleString('en-US')} modern.`,
    periods.length > 0 && `It covers ${listed(periods.map(({ from, to }) => `${minute(from)} to ${minute(to)}`))} UTC.`,
    [...placed.keys()].some(({ seesAll }) => !seesAll) &&
      "What a client recorded does not show a server's other callers, so it counts towards no period of silence.",
    repeats > 0 && `${counted(repeats, 'call')} had been imported before, and did not count again.`,
    unknownEra > 0 &&
      `The log lacks the fields to tell the era of ${counted(unknownEra, 'call')}: record ${format === 'access log' ? `the MCP-Protocol-Version header, or map its field ${mapping('revision', inApp)} and import again` : 'the protocol version'}.`,
    strangers.length > 0 &&
      `Known only from traffic: ${names(strangers)}. If that is a gateway's address for a registered server, import again and name it ${naming(inApp)}.`,
    skipped.unplaced > 0 &&
      `Skipped ${counted(skipped.unplaced, 'call')} to ${addresses(left)}: import again and name their server ${naming(inApp)}.`,
    skipped.broken > 0 && `Skipped ${counted(skipped.broken, `truncated or unreadable ${unit}`)}.`,
    skipped.undated > 0 && `Skipped ${counted(skipped.undated, unit)} with a missing, unreadable or future time.`,
    skipped.foreign > 0 &&
      format !== 'OpenTelemetry spans' &&
      `Skipped ${counted(skipped.foreign, `non-MCP ${unit}`)}.`,
    skipped.own > 0 && `Left out ${counted(skipped.own, 'request')} made by mcp-estate itself.`,
    ...doubts.map((doubt) => `${doubt} This keeps the gate for dropping legacy closed.`),
  ];
  return {
    summary: summary.filter((line) => line !== false),
    format,
    calls,
    repeats,
    unknownEra,
    isInDoubt: doubts.length > 0,
    skipped,
  };
}

/** Worded to follow a colon. */
export function whyUnusable(
  { skipped }: LogReading,
  targets: readonly Target[],
  format: LogRead['format'],
  inApp?: boolean,
): string {
  if (targets.length > 0) {
    return `its calls (to ${addresses(targets)}) match no one registered server, so name theirs ${naming(inApp)}`;
  }
  if (skipped.undated > 0) {
    return `no MCP call in it has a usable time (ISO 8601, the common log format or a count since 1970, from 2024 to today); in an access log, map its field ${mapping('time', inApp)}`;
  }
  if (format !== 'access log') {
    return skipped.broken > 0
      ? `this ${format} file is cut off or damaged before any MCP call`
      : `this ${format} file holds no MCP call`;
  }
  if (skipped.foreign > 0) {
    return `no line shows an MCP call; if its fields have other names, map the method's ${mapping('method', inApp)}`;
  }
  return skipped.broken > 0 ? 'it is not a HAR, OTLP JSON or an access log of JSON lines' : 'it is empty';
}
