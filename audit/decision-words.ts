import { featureInfo } from '../knowledge/features.ts';
import { readAlias } from '../model/aliases.ts';
import type { Decision } from '../model/decision.ts';
import type { Component } from '../model/estate.ts';
import { criterionTitles } from '../model/gate.ts';
import { riskFactors } from '../model/rollout.ts';
import { addressOf, counted, inWords, listed } from '../model/wording.ts';

/** The aliases of the components, or the id of the slice, that a decision concerns. */
export function subjectsOf(decision: Decision): string[] {
  switch (decision.kind) {
    case 'describe':
    case 'assign':
      return [decision.component];
    case 'merge':
      return [decision.component, decision.into];
    case 'split':
      return [decision.alias, decision.from];
    case 'keep-apart':
      return [decision.component, decision.from];
    case 'assess':
      return decision.client ? [decision.server, decision.client] : [decision.server];
    case 'slice':
      return [decision.slice, ...(decision.members ?? []).map(({ server }) => server)];
    default:
      return 'subject' in decision ? [decision.subject] : [];
  }
}

/** Gives a function that words any of `decisions` as a sentence. */
export function decisionWording(
  components: readonly Component[],
  decisions: readonly Decision[],
): (decision: Decision) => string {
  const names = new Map(components.flatMap(({ aliases, name }) => aliases.map((alias) => [alias, name])));
  // A part keeps the name that was entered for it, so that a merge does not read as "merged quotes into quotes".
  for (const each of decisions) {
    if (each.kind === 'describe' && each.fields.name) names.set(each.component, each.fields.name);
    if (each.kind === 'slice' && each.name) names.set(each.slice, each.name);
  }
  return (decision) => sentence(decision, (alias) => names.get(alias) ?? (readAlias(alias).name || alias));
}

function sentence(decision: Decision, named: (alias: string) => string): string {
  switch (decision.kind) {
    case 'add-source':
      return `Added the source ${decision.source.locator}.`;
    case 'remove-source':
      return `Removed the source ${decision.key.split(':').slice(2).join(':')}.`;
    case 'move-file':
      return `Imported ${decision.to} in place of ${decision.from}.`;
    case 'add-wrapper':
      return `Added ${decision.wrapper.package} as a wrapper of ${decision.wrapper.wraps}.`;
    case 'describe': {
      const { endpoint, uses, launches: _, ...rest } = decision.fields;
      return `Described ${named(decision.component)}: ${values({ ...rest, address: endpoint && addressOf(endpoint), uses: uses === null ? null : uses?.map(named) })}.`;
    }
    case 'merge':
      return `Merged ${named(decision.component)} into ${named(decision.into)}.`;
    case 'split':
      return `Split ${named(decision.alias)} off ${named(decision.from)}.`;
    case 'keep-apart':
      return `Kept ${named(decision.component)} apart from ${named(decision.from)}.`;
    case 'assign': {
      const { feature, component, owner, due, plan, ticket } = decision;
      return `Assigned ${featureInfo[feature].title} in ${named(component)}: ${values({ owner, due, plan, ticket })}.`;
    }
    case 'assess': {
      const levels = Object.fromEntries(riskFactors.map((factor) => [factor, decision[factor]]));
      return `Assessed ${subjectsOf(decision).map(named).join(' with ')}: ${values(levels)}.`;
    }
    case 'slice': {
      const { slice, stage, owner, target, members } = decision;
      const held = members?.map(({ server, client }) =>
        client ? `${named(client)} with ${named(server)}` : named(server),
      );
      const none = (value: string | null | undefined): string | string[] | undefined => (value === null ? [] : value);
      const changed = values({ stage, owner: none(owner), target: none(target), members: held });
      return `Planned the slice ${named(slice)}${changed && `: ${changed}`}.`;
    }
    case 'remove-slice':
      return `Removed the slice ${named(decision.slice)}.`;
    case 'attest':
      return `Attested "${criterionTitles[decision.criterion]}" for ${named(decision.subject)}: ${decision.note}`;
    case 'waive':
      return `Waived "${criterionTitles[decision.criterion]}" for ${named(decision.subject)} until ${decision.expires}, approved by ${decision.approver}.`;
    case 'withdraw':
      return `Withdrew the ${decision.what === 'attest' ? 'attestation' : 'waiver'} of "${criterionTitles[decision.criterion]}" for ${named(decision.subject)}.`;
    case 'sign-off':
      return `Signed off ${decision.gate === 'drop-legacy' ? 'dropping legacy on ' : ''}${named(decision.subject)}, on ${counted(decision.restedOn.length, 'criterion', 'criteria')}.`;
  }
}

function values(fields: Record<string, string | number | boolean | string[] | null | undefined>): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      if (value === true) return inWords(name);
      if (value === null || value === false) return `${inWords(name)} taken back`;
      const texts = [value].flat().map((each) => (typeof each === 'string' ? `"${each}"` : String(each)));
      return `${inWords(name)} ${listed(texts, 8) || 'none'}`;
    })
    .join('; ');
}
