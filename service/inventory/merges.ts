import type { NewDecision } from '../../model/decision.ts';
import { UserError } from '../../model/errors.ts';
import { unique } from '../../model/lists.ts';
import { redactText } from '../../scanners/secrets/redact.ts';
import type { Context } from '../context.ts';
import { findComponent, hasRole } from '../find-component.ts';

export function mergeComponents(ctx: Context, merge: { component: string; into: string; reason?: string }): void {
  ctx.decide(() => {
    const merged = findComponent(ctx.result(), merge.component);
    const kept = findComponent(ctx.result(), merge.into);
    if (merged === kept) throw new UserError(`"${kept.name}" cannot be merged with itself.`);
    if (hasRole(merged, 'server') !== hasRole(kept, 'server')) {
      throw new UserError(
        `"${merged.name}" is a ${merged.kind} and "${kept.name}" is a ${kept.kind}: they cannot be one component.`,
      );
    }
    const decisions: NewDecision[] = [
      { kind: 'merge', component: merged.id, into: kept.id, reason: merge.reason && redactText(merge.reason) },
    ];
    // Where both have a field, the kept one's wins. These two lists have to hold both.
    for (const name of ['uses', 'callerNames'] as const) {
      const [theirs, ours] = [merged.declared[name], kept.declared[name]];
      if (theirs && ours)
        decisions.push({ kind: 'describe', component: kept.id, fields: { [name]: unique([...ours, ...theirs]) } });
    }
    return decisions;
  });
}

export function splitComponent(
  ctx: Context,
  { id, alias, reason }: { id: string; alias: string; reason?: string },
): void {
  ctx.decide(() => {
    const component = findComponent(ctx.result(), id);
    if (alias === component.id)
      throw new UserError(`That is what identifies "${component.name}": split off its other parts instead.`);
    if (!component.aliases.includes(alias)) throw new UserError(`That is no longer a part of "${component.name}".`);
    return [{ kind: 'split', alias, from: component.id, reason: reason && redactText(reason) }];
  });
}

export function keepApart(ctx: Context, { component, into }: { component: string; into: string }): void {
  const idOf = (name: string): string => findComponent(ctx.result(), name).id;
  ctx.decide(() => [{ kind: 'keep-apart', component: idOf(component), from: idOf(into) }]);
}
