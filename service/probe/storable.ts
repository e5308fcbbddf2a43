import type { ListSummary, ProbeReport } from '../../model/probe.ts';
import { lists } from '../../model/probe-steps.ts';
import { answerOf, type JsonObject, resultOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Redactor } from '../../scanners/wire/record.ts';

/** What a probe keeps: nothing secret, nothing of unbounded length, and no list a dozen times over. */

const longestName = 300;
const longestSentence = 1_500;
const sampleItems = 2;
const firstReading = /\/list\.page\./;

export function storableReport(report: ProbeReport, redactor: Redactor): ProbeReport {
  const name = (text: string): string => redactor.fact(text).slice(0, longestName);
  const sentence = (text: string): string => redactor.fact(text).slice(0, longestSentence);
  const { identity } = report;
  return {
    ...report,
    reason: sentence(report.reason),
    capabilities: report.capabilities.map(name),
    extensions: report.extensions.map(name),
    identity: identity && { name: name(identity.name), version: name(identity.version) },
    tools: report.tools?.map((tool) => ({ ...tool, name: name(tool.name) })) ?? null,
    authorizationServers: report.authorizationServers.map((server) => ({ ...server, issuer: name(server.issuer) })),
    checks: report.checks.map((check) => ({ ...check, detail: sentence(check.detail) })),
  };
}

export function storableLists(summaries: ListSummary[], redactor: Redactor): ListSummary[] {
  const safe = (text: string): string => redactor.text(text).slice(0, longestName);
  return summaries.map((list) => ({
    ...list,
    cacheScope: list.cacheScope && safe(list.cacheScope),
    items: list.items.map(({ name, description }) => ({ name: safe(name), description: safe(description) })),
  }));
}

function shortened(result: JsonObject, id: string): JsonObject {
  const short = { ...result };
  if (Array.isArray(result.contents) && result.contents.length > 0) short.contents = ['(the contents are not kept)'];
  for (const { key } of firstReading.test(id) ? [] : lists) {
    const items = result[key];
    if (Array.isArray(items) && items.length > sampleItems) {
      short[key] = [...items.slice(0, sampleItems), `(${items.length - sampleItems} more are not kept)`];
    }
  }
  return short;
}

export function storableExchanges(exchanges: readonly Exchange[], redactor: Redactor): Exchange[] {
  return exchanges.map((exchange) => {
    const [answer, result, { response }] = [answerOf(exchange), resultOf(exchange), exchange];
    if (!result || !response) return redactor.exchange(exchange);
    const messages = response.messages.map((each) =>
      each === answer ? { ...answer, result: shortened(result, exchange.id) } : each,
    );
    return redactor.exchange({ ...exchange, response: { ...response, messages } });
  });
}
