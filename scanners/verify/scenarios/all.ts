import { entriesOf, type Plan, type Section, sections } from '../../../model/plan.ts';
import type { PlannedCall, Trial } from '../../../model/scenario.ts';
import { describeIntent, type Intents, type Scenario } from '../intents.ts';
import { openingIntents } from '../opening.ts';
import type { Run } from '../run.ts';
import { Stage } from '../stage.ts';
import { downstream, tokens, tracing } from './credentials.ts';
import { handles } from './handles.ts';
import { inputs } from './inputs.ts';
import { paramHeaders } from './param-headers.ts';
import { privateReads } from './private-reads.ts';
import { cancellations, retries } from './retries.ts';
import { rollback } from './rollback.ts';
import { progress, subscriptions } from './subscriptions.ts';
import { tasks } from './tasks.ts';

const scenarios: { [Name in Section]: Scenario<Name> } = {
  handles,
  retries,
  cancellations,
  paramHeaders,
  inputs,
  tasks,
  subscriptions,
  progress,
  privateReads,
  tokens,
  downstream,
  tracing,
  rollback,
};

interface Scene {
  id: string;
  intents: Intents;
  play(run: Run): Promise<Trial>;
}

function scenesIn<Name extends Section>(plan: Plan, section: Name): Scene[] {
  const scenario: Scenario<Name> = scenarios[section];
  return entriesOf(plan, section).map((entry, index) => {
    const id = Array.isArray(plan[section]) ? `${section}.${index + 1}` : section;
    const intents = scenario.intents(entry, plan);
    const play = async (run: Run): Promise<Trial> => {
      const trial: Trial<Name> = { section, entry, steps: [] };
      await scenario.run(new Stage(run, id, intents, trial), entry);
      return trial as Trial;
    };
    return { id, intents, play };
  });
}

function scenesOf(plan: Plan): Scene[] {
  return sections.flatMap((section) => scenesIn(plan, section));
}

/** The dry run. */
export function plannedCalls(plan: Plan): PlannedCall[] {
  return [{ id: 'opening', intents: openingIntents(plan) }, ...scenesOf(plan)].flatMap(({ id, intents }) =>
    Object.entries(intents).flatMap(([role, intent]) => (intent ? describeIntent(`${id}.${role}`, intent, plan) : [])),
  );
}

/** One at a time, since two entries may share a witness. */
export async function playScenarios(run: Run): Promise<Trial[]> {
  const scenes = scenesOf(run.plan);
  const trials: Trial[] = [];
  for (const { id, play } of scenes) {
    run.work.progress({ message: `Running ${id}`, done: trials.length, total: scenes.length });
    trials.push(await play(run));
  }
  return trials;
}
