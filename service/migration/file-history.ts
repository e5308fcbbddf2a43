import { isDeepStrictEqual } from 'node:util';
import { itemKey, Ledger, memberKey } from '../../audit/ledger.ts';
import type { Decision, NewDecision } from '../../model/decision.ts';
import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import type { MigrationDecision } from '../../model/migration-decision.ts';

/** Fields that say what a decision is about, and so go with every change to it. */
const framing = ['kind', 'component', 'feature', 'server', 'client', 'slice'];

/** What estate files said before. Only what they now say differently is new, so an edit made in the app since stands. */
export class FileHistory {
  readonly #ledger: Ledger;
  readonly #file: string;
  readonly #said = new Map<string, Record<string, unknown>>();
  readonly #listed = new Set<string>();

  constructor(components: readonly Component[], decisions: readonly Decision[], file: string) {
    this.#ledger = new Ledger(components, decisions);
    this.#file = file;
    for (const decision of decisions) {
      if (!('fromFile' in decision)) continue;
      const matter = this.#matterOf(decision);
      if (decision.kind === 'withdraw') this.#said.delete(matter);
      else this.#said.set(matter, { ...this.#said.get(matter), ...this.#underTodaysIds(decision) });
    }
  }

  news(decision: MigrationDecision): NewDecision[] {
    const matter = this.#matterOf(decision);
    if (this.#listed.has(matter)) throw new UserError('An earlier entry decides the same matter: keep one of the two.');
    this.#listed.add(matter);
    const said = this.#said.get(matter) ?? {};
    const fields = Object.entries(decision).filter(([, value]) => value !== undefined);
    const changed = fields.filter(
      ([key, value]) => ![...framing, 'subject'].includes(key) && !isDeepStrictEqual(said[key], value),
    );
    if (changed.length === 0) return [];
    const isPatch =
      decision.kind === 'assign' || (decision.kind === 'slice' && this.#ledger.slices.has(decision.slice));
    const kept = isPatch ? [...fields.filter(([key]) => framing.includes(key)), ...changed] : fields;
    return [{ ...(Object.fromEntries(kept) as MigrationDecision), fromFile: this.#file }];
  }

  /** An attestation or waiver that was taken out of the file must not go on holding a gate open. */
  withdrawals(): NewDecision[] {
    return [...this.#ledger.gates.values()]
      .flatMap(({ attest, waive }) => [...Object.values(attest), ...Object.values(waive)])
      .filter((decision) => decision.fromFile === this.#file && !this.#listed.has(this.#matterOf(decision)))
      .map(({ kind, subject, criterion }) => ({
        kind: 'withdraw',
        what: kind,
        subject,
        criterion,
        fromFile: this.#file,
      }));
  }

  #underTodaysIds(decision: MigrationDecision): MigrationDecision {
    if (decision.kind !== 'slice' || !decision.members) return decision;
    return { ...decision, members: decision.members.map((member) => this.#ledger.memberOf(member)) };
  }

  #matterOf(decision: MigrationDecision): string {
    switch (decision.kind) {
      case 'assign':
        return `assign ${itemKey(this.#ledger.idOf(decision.component), decision.feature)}`;
      case 'assess':
        return `assess ${memberKey(this.#ledger.memberOf(decision))}`;
      case 'slice':
      case 'remove-slice':
        return decision.slice;
      case 'sign-off':
        return `sign-off ${decision.subject}`;
      default:
        return `${decision.kind === 'withdraw' ? decision.what : decision.kind} ${this.#ledger.idOf(decision.subject)} ${decision.criterion}`;
    }
  }
}
