import { criterionTitles, type Gate } from '../model/gate.ts';
import { unique, uniqueBy } from '../model/lists.ts';
import { type Cell, fixerOf } from '../model/matrix.ts';
import type { Attention, AuditResult } from '../model/result.ts';
import { gatedStages } from '../model/rollout.ts';
import type { Verdict } from '../model/vocabulary.ts';
import { listed } from '../model/wording.ts';
import { isInUse } from './in-use.ts';

const mostOfAKind = 8;

type Judged = Omit<AuditResult, 'attention' | 'summary'>;

/** What is broken now, then what is late or unsafe, then what is not known, then what is at risk. */
export function needingAttention(result: Judged): Attention[] {
  const { cells, deprecations, gates, legacyGates, slices, components, sources } = result;
  const pairings = (verdict: Verdict, status: Attention['status'], link: string): Attention[] =>
    acrossServers(cells.filter((cell) => cell.verdict === verdict)).map((cell) => ({
      about: 'cell',
      key: cell.id,
      status,
      title: `${cell.client} ${link} ${cell.server}`,
      detail: cell.reason,
      owner: fixerOf(cell),
    }));
  const underWay = new Set(slices.filter(({ stage }) => gatedStages.includes(stage)).map(({ id }) => id));
  return [
    ...pairings('breaks', 'fail', 'breaks with'),
    ...some(
      components,
      (each) => each.era === 'mixed' && isInUse(each),
      ({ id, name, side, owner }) => ({
        about: 'component',
        key: id,
        status: 'fail',
        title: `The replicas of ${name} disagree`,
        detail: side.reason,
        owner,
      }),
    ),
    ...some(
      gates,
      ({ open, subjectId }) => !open && underWay.has(subjectId),
      (gate) =>
        aboutGate(
          gate,
          'fail',
          `${gate.subject} is rolling out with its gate closed`,
          gate.criteria.filter(({ met }) => !met).map(({ title }) => title),
        ),
    ),
    ...some(
      [...gates, ...legacyGates],
      ({ signOff }) => Boolean(signOff?.changed.length),
      (gate) =>
        aboutGate(
          gate,
          'warn',
          `Evidence has changed since ${gate.subject} was signed off`,
          gate.signOff?.changed.map((id) => criterionTitles[id]) ?? [],
        ),
    ),
    ...some(
      deprecations,
      ({ overdue, owner }) => overdue || !owner,
      (item) => ({
        about: 'deprecation',
        key: item.id,
        status: item.overdue ? 'fail' : 'warn',
        title: `${item.title} in ${item.component} ${item.overdue ? 'is overdue' : 'has no owner'}`,
        detail: `Replacement: ${item.replacement}.`,
        owner: item.owner,
      }),
    ),
    ...some(
      sources,
      ({ gap }) => gap !== null,
      ({ key, source, gap }) => ({
        about: 'source',
        key,
        status: 'unknown',
        title: `${source.locator} could not be scanned`,
        detail: gap?.body.reason ?? '',
        owner: null,
      }),
    ),
    ...pairings('unknown', 'unknown', 'is not known to work with'),
    ...some(
      components,
      ({ kind, era, state }) =>
        state === 'unreviewed' || (state === 'active' && kind === 'server' && era === 'unknown'),
      ({ id, name, state, side, owner }) => ({
        about: 'component',
        key: id,
        status: 'unknown',
        title:
          state === 'unreviewed' ? `An unregistered caller names itself ${name}` : `The era of ${name} is not known`,
        detail: side.reason,
        owner,
      }),
    ),
    ...pairings('at-risk', 'warn', 'is at risk with'),
  ];
}

/** One server with many clients must not crowd the others out. */
function acrossServers(cells: readonly Cell[]): Cell[] {
  const firsts = uniqueBy(cells, ({ serverId }) => serverId);
  return unique([...firsts, ...cells.slice(0, mostOfAKind)]).slice(0, mostOfAKind);
}

function some<Item>(
  items: readonly Item[],
  wanted: (item: Item) => boolean,
  word: (item: Item) => Attention,
): Attention[] {
  return items.filter(wanted).slice(0, mostOfAKind).map(word);
}

function aboutGate({ id, owner }: Gate, status: Attention['status'], title: string, criteria: string[]): Attention {
  return { about: 'gate', key: id, status, title, detail: `See: ${listed(criteria, 2)}.`, owner };
}
