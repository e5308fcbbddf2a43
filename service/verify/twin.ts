import { type Fault, faults } from '../../demo/market-data/faults.ts';
import type { Twin } from '../../demo/start.ts';
import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import type { Context } from '../context.ts';
import { nearMatches } from '../find-component.ts';

export interface FaultSwitch {
  id: string;
  about: string;
  on: boolean;
}

/** By the register of the demo that runs it. */
const twins = new WeakMap<Context['store'], Twin>();

export function adoptTwin({ store }: Context, twin: Twin): void {
  twins.set(store, twin);
}

export function faultsOf({ store }: Context, { url }: Component): FaultSwitch[] | null {
  const twin = twins.get(store);
  if (twin?.url !== url) return null;
  return Object.entries(faults).map(([id, about]) => ({ id, about, on: twin.faults.has(id as Fault) }));
}

export function faultNamed(id: string): Fault {
  if (Object.hasOwn(faults, id)) return id as Fault;
  throw new UserError(`The twin has no fault for the check "${id}"${nearMatches(id, Object.keys(faults))}.`);
}

export function switchFaults({ store }: Context, ids: readonly string[]): void {
  const [twin, wanted] = [twins.get(store), ids.map(faultNamed)];
  if (!twin) throw new UserError('The twin runs only in the demo.');
  twin.faults.clear();
  for (const fault of wanted) twin.faults.add(fault);
}
