import type { Component } from '../../model/estate.ts';
import { unique } from '../../model/lists.ts';
import type { ToolSummary } from '../../model/probe.ts';
import {
  type Risk,
  type RiskFactor,
  type RiskRank,
  type RiskRating,
  riskFactors,
  riskRanks,
  type SliceMember,
} from '../../model/rollout.ts';
import { counted, listed } from '../../model/wording.ts';
import { type Ledger, memberKey } from '../ledger.ts';
import type { Pairing } from '../matrix/pairing.ts';

const mildData = /^(public|open|general|internal|unclassified|low)( (use|data|only|use only))?$/i;
const sensitiveData =
  /restricted|confidential|secret|sensitive|regulated|personal|financial|critical|\b(high|pii|pci|phi|mnpi)\b/i;
export const outsideProduction =
  /^(dev|development|test|testing|qa|uat|stage|staging|sandbox|local|preview|demo|(pre|non)-?prod(uction)?)$/i;

/** What is known of a server suggests the risk of each of its pairings. */
export function suggestedRisk(server: Component, pairings: readonly Pairing[]): Risk {
  const lists = server.endpoints.flatMap(({ probe, current }) =>
    current && probe?.body.tools ? [probe.body.tools] : [],
  );
  const tools = lists.length > 0 ? lists.flat() : null;
  const ratings = {
    reach: reach(pairings),
    privilege: privilege(tools, server.classification),
    recoverability: recoverability(tools, server.environment),
  };
  return ranked(ratings, 0);
}

/** The same, with whatever a person overruled for this server or pairing. */
export function assessed(risk: Risk, ledger: Ledger, member: SliceMember): Risk {
  const assessment = ledger.assessments.size > 0 ? ledger.assessments.get(memberKey(member)) : undefined;
  if (!assessment) return risk;
  const { reach = risk.reach, privilege = risk.privilege, recoverability = risk.recoverability } = assessment;
  return ranked({ reach, privilege, recoverability }, Math.max(risk.revision, assessment.revision));
}

export function worstRank(ranks: readonly RiskRank[]): RiskRank {
  return riskRanks.findLast((rank) => ranks.includes(rank)) ?? 'unassessed';
}

function ranked(ratings: Record<RiskFactor, RiskRating>, revision: number): Risk {
  return { rank: worstRank(riskFactors.map((factor) => ratings[factor].level)), ...ratings, revision };
}

function rating(level: RiskRating['level'], why: string): RiskRating {
  return { level, why, by: null };
}

function reach(pairings: readonly Pairing[]): RiskRating {
  // A host application is one client, but each config that names the server is another user of it.
  const callers = pairings.reduce(
    (sum, { client, integration }) => sum + (client.kind === 'host' ? Math.max(1, integration.evidence.length) : 1),
    0,
  );
  if (callers === 0) return rating('unassessed', 'No client of the server is known.');
  const level = callers >= 10 ? 'high' : callers >= 4 ? 'medium' : 'low';
  return rating(level, `${counted(callers, 'known caller')}.`);
}

const unlisted = rating('unassessed', 'No current probe lists its tools.');

function privilege(tools: ToolSummary[] | null, classification: string | null): RiskRating {
  if (!tools) return unlisted;
  const sensitive = classification !== null && !mildData.test(classification) && sensitiveData.test(classification);
  const writers = tools.filter(mayWrite);
  if (writers.length > 0 && sensitive) return rating('high', `${names(writers)} may change ${classification} data.`);
  if (!sensitive && !mildData.test(classification ?? '')) {
    const why = classification
      ? `"${classification}" is no class of data that is known here.`
      : 'Its data is not classified.';
    return rating('unassessed', why);
  }
  if (writers.length > 0) return rating('medium', `${names(writers)} may change ${classification} data.`);
  return rating(sensitive ? 'medium' : 'low', `By its own annotations it only reads ${classification} data.`);
}

function recoverability(tools: ToolSummary[] | null, environment: string | null): RiskRating {
  if (!tools) return unlisted;
  const writers = tools.filter(mayWrite);
  if (writers.length === 0) return rating('low', 'No tool writes, so there is nothing to undo.');
  if (outsideProduction.test(environment ?? '')) return rating('low', `It writes only in ${environment}.`);
  const lasting = writers.filter(({ destructive, idempotent }) => destructive === true || idempotent === false);
  if (lasting.length > 0)
    return rating('high', `${names(lasting)} may destroy data, or repeat an effect when retried.`);
  const unmarked = writers.filter(({ destructive, idempotent }) => destructive === null || idempotent === null);
  if (unmarked.length > 0) return rating('unassessed', `No annotation says whether ${names(unmarked)} can be undone.`);
  return rating('medium', 'Its writes are marked as idempotent and not destructive.');
}

/** The protocol takes a tool to write unless it says otherwise. */
function mayWrite({ readOnly }: ToolSummary): boolean {
  return readOnly !== true;
}

function names(tools: readonly ToolSummary[]): string {
  return listed(unique(tools.map(({ name }) => name)));
}
