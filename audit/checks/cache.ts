import { unique } from '../../model/lists.ts';
import { type List, lists, mostPages, successOf, type Walk } from '../../model/probe-steps.ts';
import { at, errorCodeOf, errorCodes, resultOf } from '../../model/reply.ts';
import { type Check, expectSuccess } from './check.ts';
import type { Evidence } from './evidence.ts';
import { everyResult } from './negotiation.ts';
import {
  dependsOn,
  fail,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
  replyWords,
  unknown,
  warn,
  worstOf,
} from './outcome.ts';
import { cacheHintsShape } from './shapes.ts';

const onePage = 'Every list fits on one page.';

function pagedLists(evidence: Evidence): List[] {
  return lists.filter(({ method }) => typeof successOf(evidence.pages(method)[0])?.nextCursor === 'string');
}

/** The main list as read four times: twice on the first connection, then twice on the second. */
function compareReadings(evidence: Evidence, { method, key }: List, judge: (names: string[][]) => Outcome): Outcome {
  const walks: Walk[] = [method, 'list-again', 'new-connection', 'new-connection-again'];
  const cutShort = walks.find((walk) => !evidence.isWhole(walk));
  const last = cutShort && evidence.pages(cutShort).at(-1);
  if (cutShort) {
    const isFirstOfConnection = cutShort === 'new-connection' && !successOf(evidence.get('new-connection.page.1'));
    return isFirstOfConnection
      ? dependsOn('transport.stateless', last)
      : (inconclusive(last) ?? dependsOn('cache.pagination', last));
  }
  const names = walks.map((walk) =>
    evidence.items(walk, key).map((item) => JSON.stringify(at(item, key === 'resources' ? 'uri' : 'name'))),
  );
  return { ...judge(names), exchanges: walks.map((walk) => `${walk}.page.1`) };
}

function asSet(names: string[]): string {
  return names.toSorted().join();
}

function judgeStable(evidence: Evidence): Outcome {
  if (!evidence.mainList) return notApplicable('It declares no list.');
  return compareReadings(evidence, evidence.mainList, (names) => {
    const [first, again, other, otherAgain] = names.map(asSet);
    if (first !== again || other !== otherAgain)
      return unknown('The list changed while it was read; probe again when it is at rest.');
    return first === other
      ? pass('The same on two connections.')
      : fail('Two connections of one caller are given different lists.');
  });
}

function judgeOrder(evidence: Evidence): Outcome {
  if (!evidence.capabilities.tools) return notApplicable('It offers no tools.');
  return compareReadings(evidence, lists[0], (names) => {
    if (unique(names.map(asSet)).length > 1) return notApplicable('The set of tools changed between readings.');
    return unique(names.map(String)).length > 1
      ? warn('The same tools come in a different order each time.')
      : pass('The order is steady.');
  });
}

function judgePagination(evidence: Evidence): Outcome {
  const paged = pagedLists(evidence);
  const ghost = evidence.get('cursor.ghost');
  if (!evidence.mainList) return notApplicable('It declares no list.');
  const outcomes = paged.map(({ method }) => {
    const pages = evidence.pages(method);
    const last = pages.at(-1);
    if (evidence.isWhole(method)) return pass('', last);
    if (!successOf(last))
      return inconclusive(last) ?? warn(`${method} refused its own cursor with ${last && replyWords(last)}.`, last);
    const cursors = pages.map((page) => resultOf(page)?.nextCursor);
    if (unique(cursors).length < cursors.length) return warn(`${method} repeats a cursor, so it never ends.`, last);
    return pages.length < mostPages
      ? unknown('The probe had to stop early.', last)
      : warn(`${method} had not ended after ${mostPages} pages.`, last);
  });
  if (paged.length > 0)
    outcomes.push(expectSuccess(evidence, 'cursor.other-connection', 'A cursor on another connection', warn));
  if (errorCodeOf(ghost) === errorCodes.invalidParams) outcomes.push(pass('', ghost));
  else
    outcomes.push(
      inconclusive(ghost) ?? warn(`A made-up cursor gave ${ghost && replyWords(ghost)}, not error -32602.`, ghost),
    );
  return worstOf(outcomes, 'Cursors are sound.');
}

export const cacheChecks: Check[] = [
  {
    id: 'cache.hints',
    needs: 'discover',
    judge: (evidence) => everyResult(evidence, cacheHintsShape, fail, 'Every result has both hints.'),
  },
  {
    id: 'cache.page-scope',
    needs: 'control',
    judge(evidence) {
      const outcomes = pagedLists(evidence).map(({ method }) => {
        const pages = evidence.pages(method).filter(successOf);
        const scope = resultOf(pages[0])?.cacheScope;
        const other = pages.find((page) => resultOf(page)?.cacheScope !== scope);
        if (other) return fail(`The pages of ${method} differ in cacheScope.`, pages[0], other);
        if (scope === undefined) return dependsOn('cache.hints', pages[0]);
        return evidence.isWhole(method) ? pass('', ...pages) : dependsOn('cache.pagination', pages.at(-1));
      });
      return outcomes.length === 0 ? notApplicable(onePage) : worstOf(outcomes, 'Pages share one scope.');
    },
  },
  { id: 'cache.list-stable', needs: 'control', judge: judgeStable },
  { id: 'cache.tool-order', needs: 'control', judge: judgeOrder },
  { id: 'cache.pagination', needs: 'control', judge: judgePagination },
];
