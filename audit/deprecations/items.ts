import { featureInfo } from '../../knowledge/features.ts';
import type { DeprecationItem } from '../../model/deprecation.ts';
import type { Component } from '../../model/estate.ts';
import { compareText, groupBy } from '../../model/lists.ts';
import { dayOf, isFresh } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { isInUse, isReliedOn } from '../in-use.ts';
import { itemKey, type Ledger } from '../ledger.ts';

export function deprecationItems(components: readonly Component[], ledger: Ledger, now: Instant): DeprecationItem[] {
  return components
    .filter((component) => component.featureUses.length > 0 && isInUse(component))
    .flatMap((component) => itemsOf(component, ledger, now))
    .sort(
      (left, right) =>
        Number(right.overdue) - Number(left.overdue) ||
        Number(!right.owner) - Number(!left.owner) ||
        compareText(left.due ?? left.earliestRemoval, right.due ?? right.earliestRemoval) ||
        compareText(left.component, right.component) ||
        compareText(left.id, right.id),
    );
}

function itemsOf(component: Component, ledger: Ledger, now: Instant): DeprecationItem[] {
  const items: DeprecationItem[] = [];
  for (const [feature, uses] of groupBy(component.featureUses, (use) => use.feature)) {
    const reliedOn = uses.filter(isReliedOn);
    // Keeping the handshake beside discovery is what makes a side dual, which is no fault.
    if (reliedOn.length === 0 || (feature === 'handshake' && component.era === 'dual')) continue;
    const id = itemKey(component.id, feature);
    const { owner = null, due = null, plan = null, ticket = null, revision = 0 } = ledger.assignments.get(id) ?? {};
    const { title, state, replacement, earliestRemoval, spec } = featureInfo[feature];
    const deadline = due ?? (state === 'deprecated' ? earliestRemoval : null);
    items.push({
      id,
      component: component.name,
      feature,
      owner: owner ?? component.owner,
      earliestRemoval,
      componentId: component.id,
      environment: component.environment,
      title,
      state,
      replacement,
      spec,
      due,
      plan,
      ticket,
      assigned: owner !== null,
      overdue: deadline !== null && deadline < dayOf(now),
      stale: !reliedOn.some(({ evidence }) => isFresh(evidence.at, now)),
      uses,
      revision,
    });
  }
  return items;
}
