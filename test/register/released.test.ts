import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { migrations } from '../../db/migrate.ts';
import { OpenRegister } from '../../service/context.ts';
import { findComponent } from '../../service/find-component.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';

function openCopy(format) {
  const register = join(folderWith(), 'register.sqlite');
  copyFileSync(join(import.meta.dirname, `../fixtures/registers/format-${format}.sqlite`), register);
  const ctx = new OpenRegister({ register, now: () => '2027-01-03T09:00:00.000Z' });
  onTestFinished(() => ctx.close());
  return ctx;
}

const tablesOf = ({ store }) => store.db.prepare('SELECT sql FROM sqlite_schema ORDER BY name').pluck().all();

test.each(migrations.map((_, at) => at + 1))(
  'a register of format %i ends up with the tables of a new one',
  (format) => {
    expect(tablesOf(openCopy(format))).toEqual(tablesOf(testEstate().ctx));
  },
);

test('a register of format 1 opens whole', () => {
  const ctx = openCopy(1);
  const result = ctx.result();
  const { decisions, observations, traffic } = ctx.records();
  const kept = [
    result.components,
    result.integrations,
    decisions,
    observations,
    traffic.totals,
    ctx.store.journal.trend(),
  ];
  expect(kept.map(({ length }) => length)).toEqual([15, 50, 20, 6, 6, 4]);

  const server = findComponent(result, 'limits-4');
  expect(server.era).toBe('dual');
  expect(ctx.store.observations.exchanges(server.endpoints[0].probe.id)).toMatchObject([{ id: 'discover' }]);
  expect(result.slices).toMatchObject([{ name: 'First', stage: 'migrating' }]);
  expect(result.deprecations.find(({ due }) => due)).toMatchObject({
    component: 'customers-agent-5',
    owner: 'Platform',
    due: '2027-05-31',
  });
  const { criteria } = result.gates.find(({ subjectId }) => subjectId === server.id);
  expect(criteria.find(({ id }) => id === 'traces').waiver).toMatchObject({ approver: 'Risk', expires: '2027-03-31' });
  expect(criteria.find(({ id }) => id === 'rollback').attestation).toMatchObject({ note: 'Drilled on staging' });
});
