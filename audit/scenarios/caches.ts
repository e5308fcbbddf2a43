import { contentOf, isCopyOf, isReplayed, payloadOf } from '../../model/copies.ts';
import { resultIn, type Step, stepsAs, type Trial, type Trials } from '../../model/scenario.ts';
import { fail, type Outcome, pass, unknown } from '../checks/outcome.ts';
import { leavesOf } from './data.ts';
import { control, defineRow, isObstructed, isOpenToAll, lastAs, needsSecond, obstructed } from './row.ts';

type Reads = Trial<'privateReads'>;

function isPrivate(step: Step | undefined): boolean {
  return resultIn(step).cacheScope === 'private';
}

/** Whether the second identity lacks something that the first gets each time. */
function followsIdentity(firsts: Step[], second: Step | undefined): boolean {
  const isRead = firsts.length > 1 && firsts.every(({ ending }) => ending === 'complete');
  return isRead && second !== undefined && second.ending !== 'blocked' && !isCopyOf(firsts, second);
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

function namesIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]{3,}/g) ?? [];
}

/** Whether a copy names the first identity, as the plan or a header does, and not the second. */
function namesOnlyFirst(copy: Step, first: Step, second: Step): boolean {
  const namesOf = ({ call, exchange }: Step): string[] =>
    namesIn([call.who, ...Object.values(exchange.request.headers)].join());
  const [firsts, seconds, told] = [namesOf(first), namesOf(second), new Set(namesIn(contentOf(copy)))];
  const isNamed = (own: string[], other: string[]): boolean =>
    own.some((name) => told.has(name) && !other.includes(name));
  return isNamed(firsts, seconds) && !isNamed(seconds, firsts);
}

/** Equal copies prove a leak only if the two should differ, or a cache gives itself away. */
function provesLeak(trial: Reads, all: Trials, told: Step[]): boolean {
  const [fill, second] = [lastAs(trial, 'fill'), lastAs(trial, 'second')] as [Step, Step];
  if (trial.entry.marker || (!isObstructed(second) && followsIdentity(stepsAs(trial.steps, 'first'), second)))
    return true;
  if (isPrivate(fill) && !isOpenToAll(all) && told.some(({ role }) => role === 'anonymous')) return true;
  if (all.plan.gateway) return false;
  const isFromCache = ({ exchange }: Step): boolean =>
    Object.entries(exchange.response?.headers ?? {}).some(
      ([name, value]) => name === 'age' || (/cache(?:-status)?$/.test(name) && /\bhit\b/i.test(value)),
    );
  return (
    told.some(isReplayed) ||
    (isPrivate(fill) && told.some(isFromCache)) ||
    told.some((copy) => namesOnlyFirst(copy, fill, second))
  );
}

function isolation(trial: Reads, all: Trials): Outcome[] {
  const fills = stepsAs(trial.steps, 'fill');
  const owners = [...fills, ...stepsAs(trial.steps, 'first')].filter(({ ending }) => ending === 'complete');
  const { marker } = trial.entry;
  const holdsMarker = (step: Step | undefined): boolean =>
    leavesOf(payloadOf(step)).some((leaf) => leaf.includes(marker ?? ''));
  const others = trial.steps.filter(
    ({ role }) => role === 'copy' || role === 'anonymous' || (role === 'second' && !all.plan.gateway),
  );
  const told = others.filter(
    (step) => step.ending === 'complete' && (marker ? holdsMarker(step) : isCopyOf(owners, step)),
  );
  if (told.length === 0) {
    if (marker && !holdsMarker(fills[0]))
      return [unknown("The marker is not in the first identity's copy.", fills[0]?.exchange)];
    return others.map((step) =>
      isObstructed(step) && step.ending !== 'denied' ? obstructed(step) : pass('', fills[0]?.exchange, step.exchange),
    );
  }
  if (!provesLeak(trial, all, told)) {
    const detail =
      'Both identities get the same copy, which is a leak unless their data is the same. Give them different data, and add a "marker" that only the first one has.';
    return [unknown(detail, fills[0]?.exchange, told[0]?.exchange)];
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
