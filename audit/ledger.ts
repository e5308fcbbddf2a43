import type { Decision } from '../model/decision.ts';
import type { Assignment } from '../model/deprecation.ts';
import type { Component } from '../model/estate.ts';
import type { CriterionId, Gate } from '../model/gate.ts';
import { integrationKey } from '../model/keys.ts';
import { append } from '../model/lists.ts';
import { type RiskFactor, type RiskLevel, riskFactors, type SliceMember, type SlicePlan } from '../model/rollout.ts';
import type { Feature } from '../model/vocabulary.ts';

export type DecisionOf<Kind extends Decision['kind']> = Extract<Decision, { kind: Kind }>;
type Revised = { revision: number };

export interface Assessment
  extends Revised,
    Partial<Record<RiskFactor, { level: RiskLevel; why: string; by: string }>> {}

/** The decisions that stand about one server or slice. */
export interface GateDecisions extends Revised {
  attest: Partial<Record<CriterionId, DecisionOf<'attest'>>>;
  waive: Partial<Record<CriterionId, DecisionOf<'waive'>>>;
  signOffs: Partial<Record<Gate['kind'], DecisionOf<'sign-off'>>>;
}

export function itemKey(componentId: string, feature: Feature): string {
  return `${componentId} ${feature}`;
}

export function memberKey({ server, client }: SliceMember): string {
  return client ? integrationKey(client, server) : server;
}

/** The migration decisions that stand, filed under today's component ids, whichever alias they were made under. */
export class Ledger {
  readonly assignments = new Map<string, Partial<Assignment> & Revised>();
  readonly assessments = new Map<string, Assessment>();
  readonly slices = new Map<string, SlicePlan & Revised>();
  readonly gates = new Map<string, GateDecisions>();
  /** Several environments may share one alias, that of their repository. */
  readonly #ids = new Map<string, string[]>();

  constructor(components: readonly Component[], decisions: readonly Decision[]) {
    for (const { id, aliases } of components) for (const alias of aliases) append(this.#ids, alias, id);
    for (const decision of decisions) this.#enter(decision);
  }

  idOf(alias: string): string {
    return this.#ids.get(alias)?.at(-1) ?? alias;
  }

  memberOf({ server, client }: SliceMember): SliceMember {
    return { server: this.idOf(server), client: client && this.idOf(client) };
  }

  #enter(decision: Decision): void {
    switch (decision.kind) {
      case 'assign':
        for (const id of this.#ids.get(decision.component) ?? [decision.component]) {
          const key = itemKey(id, decision.feature);
          this.assignments.set(key, { ...this.assignments.get(key), ...decision, revision: decision.id });
        }
        break;
      case 'assess':
        this.#assess(decision);
        break;
      case 'slice': {
        const old = this.slices.get(decision.slice);
        const blank: SlicePlan = { name: decision.slice, stage: 'planned', owner: null, target: null, members: [] };
        const { name, stage, owner, target, members } = { ...blank, ...old, ...decision };
        const plan = { name, stage, owner, target, members: members.map((member) => this.memberOf(member)) };
        this.slices.set(decision.slice, { ...plan, revision: decision.id });
        if (old) this.#lapseIfGrown(decision.slice, old.members, plan.members);
        break;
      }
      case 'remove-slice':
        this.slices.delete(decision.slice);
        this.gates.delete(decision.slice);
        break;
      case 'attest':
        this.#gateOf(decision).attest[decision.criterion] = decision;
        break;
      case 'waive':
        this.#gateOf(decision).waive[decision.criterion] = decision;
        break;
      case 'withdraw':
        delete this.#gateOf(decision)[decision.what][decision.criterion];
        break;
      case 'sign-off':
        this.#gateOf(decision).signOffs[decision.gate] = decision;
        break;
    }
  }

  /** Nobody attested or waived anything for a member that joined afterwards. */
  #lapseIfGrown(slice: string, before: readonly SliceMember[], after: readonly SliceMember[]): void {
    const covered = new Set(before.map(memberKey));
    const decided = this.gates.get(slice);
    if (decided && after.some((member) => !covered.has(member.server) && !covered.has(memberKey(member)))) {
      this.gates.set(slice, { ...decided, attest: {}, waive: {} });
    }
  }

  #assess(decision: DecisionOf<'assess'>): void {
    const key = memberKey(this.memberOf(decision));
    const assessment: Assessment = { ...this.assessments.get(key), revision: decision.id };
    for (const factor of riskFactors) {
      const level = decision[factor];
      if (level) assessment[factor] = { level, why: decision.reason ?? 'No reason was given.', by: decision.by };
      else if (level === null) delete assessment[factor];
    }
    this.assessments.set(key, assessment);
  }

  #gateOf({ subject, id }: { subject: string; id: number }): GateDecisions {
    const key = this.idOf(subject);
    const decided = this.gates.get(key) ?? { attest: {}, waive: {}, signOffs: {}, revision: id };
    decided.revision = id;
    this.gates.set(key, decided);
    return decided;
  }
}
