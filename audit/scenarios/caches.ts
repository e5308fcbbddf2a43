import { answerOf, at, itemsOf } from '../../model/reply.ts';
import { resultIn, type Step, stepsAs, type Trial, type Trials } from '../../model/scenario.ts';
import { fail, type Outcome, pass, unknown } from '../checks/outcome.ts';
import { leavesOf, payloadOf } from './data.ts';
import { control, defineRow, isObstructed, lastAs, needsSecond, obstructed } from './row.ts';

type Reads = Trial<'privateReads'>;

/** Lists are compared as sets. */
function contentOf(step: Step | undefined): string {
  const values = Object.values(payloadOf(step) ?? {}).flat();
  return values
    .map((value) => JSON.stringify(value))
    .sort()
    .join();
}

function isPrivate(step: Step | undefined): boolean {
  return resultIn(step).cacheScope === 'private';
}

/** Whether the second identity gets something else than the first, who gets the same twice. */
function followsIdentity([first, again]: Step[], second: Step | undefined): boolean {
  const isSteady = first?.ending === 'complete' && contentOf(first) === contentOf(again);
  return isSteady && second !== undefined && second.ending !== 'blocked' && contentOf(first) !== contentOf(second);
}

function dishonest(what: string, firsts: Step[], second: Step | undefined): Outcome[] {
  const shared = [...firsts, second].find((step) => step?.ending === 'complete' && !isPrivate(step));
  if (!shared || !followsIdentity(firsts, second)) return [];
  return [
    fail(`${what} differs between the identities, and is not marked private.`, firsts[0]?.exchange, second?.exchange),
  ];
}

function needsSecondToWork(trial: Reads, all: Trials): Outcome | undefined {
  return needsSecond(all) ?? control(trial, lastAs({ steps: all.opening }, 'second-again'));
}

function isReplayed({ exchange }: Step): boolean {
  return answerOf(exchange)?.id !== at(exchange.request.body, 'id');
}

function isolation(trial: Reads, all: Trials): Outcome[] {
  const fills = stepsAs(trial.steps, 'fill');
  const [first, second] = [lastAs(trial, 'first'), lastAs(trial, 'second')];
  const { marker } = trial.entry;
  const holdsMarker = (step: Step | undefined): boolean =>
    leavesOf(payloadOf(step)).some((leaf) => leaf.includes(marker ?? ''));
  const isFirsts = (step: Step): boolean =>
    marker ? holdsMarker(step) : fills.some((fill) => contentOf(fill) === contentOf(step));
  const others = trial.steps.filter(
    ({ role }) => role === 'copy' || role === 'anonymous' || (role === 'second' && !all.plan.gateway),
  );
  const told = others.filter((step) => step.ending === 'complete' && isFirsts(step));
  if (told.length === 0) {
    if (marker && !holdsMarker(fills[0]))
      return [unknown("The marker is not in the first identity's copy.", fills[0]?.exchange)];
    return others.map((step) =>
      isObstructed(step) && step.ending !== 'denied' ? obstructed(step) : pass('', fills[0]?.exchange, step.exchange),
    );
  }

  // Equal copies prove a leak only if the two should differ, or a cache gives itself away.
  const hasData = itemsOf(resultIn(fills[0]).contents).some(
    (each) => leavesOf(at(each, 'text') ?? at(each, 'blob')).join('') !== '',
  );
  const differsAtSource = second !== undefined && !isObstructed(second) && contentOf(first) !== contentOf(second);
  const isSaidPrivate = !all.plan.gateway && (told.some(isReplayed) || (isPrivate(fills[0]) && hasData));
  if (!marker && !differsAtSource && !isSaidPrivate) {
    return [
      unknown(
        'Both identities get the same copy, so a leak would not show. Give them different data.',
        told[0]?.exchange,
      ),
    ];
  }
  return told.map((step) => {
    const who = step.role === 'anonymous' ? 'A caller without credentials' : 'The second identity';
    return fail(`${who} was given the first identity's copy of ${step.call.name}.`, fills[0]?.exchange, step.exchange);
  });
}

export const cacheRows = [
  defineRow({
    id: 'cache.scope-honest',
    section: 'privateReads',
    absent: ['privateData', 'authorization'],
    passed: 'What differs between the identities is marked private.',
    judge(trial, all) {
      const [firsts, second] = [stepsAs(trial.steps, 'first'), lastAs(trial, 'second')];
      const blocked = needsSecondToWork(trial, all) ?? control(trial, firsts[0]) ?? control(trial, firsts[1]);
      if (blocked || second?.ending === 'blocked') return blocked ?? obstructed(second as Step);
      const faults = dishonest(`${firsts[0]?.call.name}`, firsts, second);
      if (faults.length > 0) return faults;
      return firsts.every(isPrivate)
        ? pass('', firsts[0]?.exchange, second?.exchange)
        : unknown(
            'It is not marked private, and no difference between the identities could be shown.',
            firsts[0]?.exchange,
            second?.exchange,
          );
    },
    also: ({ opening }) =>
      ['tools', 'resources', 'prompts'].flatMap((list) => {
        const second = lastAs({ steps: opening }, `second-${list}`);
        return second?.ending === 'complete'
          ? dishonest(`The list of ${list}`, stepsAs(opening, `first-${list}`), second)
          : [];
      }),
  }),
  defineRow({
    id: 'cache.gateway-isolation',
    section: 'privateReads',
    absent: ['privateData', 'authorization'],
    httpOnly: true,
    passed: "Neither the second identity nor an anonymous caller gets the first identity's copy.",
    judge(trial, all) {
      const blocked = needsSecond(all) ?? control(trial, lastAs(trial, 'fill'));
      const lacking = needsSecondToWork(trial, all);
      return blocked ?? [...isolation(trial, all), ...(lacking ? [lacking] : [])];
    },
  }),
];
