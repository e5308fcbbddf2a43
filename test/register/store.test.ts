import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { migrate, migrations } from '../../db/migrate.ts';
import { openDatabase } from '../../db/sqlite.ts';
import { Store } from '../../db/store.ts';
import { folderWith } from '../support/files.ts';

function newStore() {
  const store = new Store(join(folderWith(), 'register.sqlite'));
  onTestFinished(() => store.close());
  return store;
}

const gap = (place, reason) => ({ kind: 'scan-gap', place, body: { reason } });
const on = (day) => new Date(Date.UTC(2027, 0, day, 9)).toISOString();
const owner = (name) => ({ kind: 'describe', component: 'entry:server:quotes', fields: { owner: name } });

test('what was true on a date, and when it was last confirmed, is unchanged by later runs', () => {
  const { observations } = newStore();
  observations.record([gap('a', 'first'), gap('b', 'same')], on(1));
  observations.record([gap('b', 'same')], on(3));
  const then = observations.latest(on(4));
  observations.record([gap('a', 'second'), gap('b', 'same')], on(5));

  expect(observations.latest(on(4))).toEqual(then);
  expect(then).toMatchObject([
    { body: { reason: 'first' }, lastAt: on(1), changed: false },
    { firstAt: on(1), lastAt: on(3) },
  ]);
  expect(observations.latest(on(6))).toMatchObject([
    { body: { reason: 'second' }, firstAt: on(5), changed: true },
    { firstAt: on(1), lastAt: on(5), changed: false },
  ]);
});

test('a year of unchanged runs adds no copy', () => {
  const store = newStore();
  const places = Array.from({ length: 200 }, (_, at) => gap(`place ${at}`, 'x'.repeat(2000)));
  const sizeAfter = (days) => {
    store.transaction(() => days.forEach((day) => void store.observations.record(places, on(day))));
    store.db.pragma('wal_checkpoint(TRUNCATE)');
    return statSync(store.file).size;
  };
  const first = sizeAfter([1]);
  expect(sizeAfter(Array.from({ length: 365 }, (_, at) => at + 2))).toBeLessThan(first * 1.1);
});

test('decisions and observations cannot be rewritten', () => {
  const store = newStore();
  store.decisions.append([owner('Payments')], 'lead', on(1));
  store.observations.record([gap('a', 'down')], on(1));
  for (const sql of [
    "UPDATE decisions SET actor = 'x'",
    'DELETE FROM decisions',
    "UPDATE observations SET body = '{}'",
  ]) {
    expect(() => store.db.exec(sql)).toThrow('append-only');
  }
});

test.each([
  ['a text file', (file) => writeFileSync(file, 'name,url\n'.repeat(200)), /is not a register/],
  [
    "another program's database",
    (file) => openDatabase(file).exec('CREATE TABLE notes (text)').close(),
    /another program's database/,
  ],
  [
    'a register from a newer version',
    (file) => {
      const store = new Store(file);
      store.db.pragma('user_version = 99');
      store.close();
    },
    /newer version of mcp-estate \(format 99/,
  ],
])('%s is refused and left as it was', (_, make, cause) => {
  const file = join(folderWith(), 'register.sqlite');
  make(file);
  const before = readFileSync(file);
  expect(() => new Store(file)).toThrow(cause);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('a migration makes a backup first, and one that fails changes nothing', () => {
  const store = newStore();
  store.decisions.append([owner('Payments')], 'lead', on(1));
  const format = migrations.length;

  expect(() =>
    migrate(store.db, [...migrations, 'ALTER TABLE trend ADD COLUMN note TEXT; SELECT no_such_function();']),
  ).toThrow();
  expect(store.db.pragma('user_version', { simple: true })).toBe(format);

  migrate(store.db, [...migrations, 'ALTER TABLE trend ADD COLUMN note TEXT;']);
  expect(store.db.pragma('user_version', { simple: true })).toBe(format + 1);
  expect(store.records().decisions).toHaveLength(1);
  const backup = `${store.file}.format-${format}.backup`;
  expect(existsSync(backup)).toBe(true);
  const restored = new Store(backup);
  expect(restored.records().decisions).toMatchObject([owner('Payments')]);
  restored.close();
});

test('a full disk fails the whole write with its cause, and keeps what was stored', () => {
  const store = newStore();
  store.transaction(() => store.decisions.append([owner('Payments')], 'lead', on(1)));
  store.db.pragma(`max_page_count = ${store.db.pragma('page_count', { simple: true })}`);

  const many = Array.from({ length: 2000 }, (_, at) => owner(`Team ${at}`));
  expect(() => store.transaction(() => store.decisions.append(many, 'lead', on(2)))).toThrow(
    /the disk is full: free some space/,
  );
  expect(store.records().decisions).toMatchObject([owner('Payments')]);
  expect(store.db.pragma('integrity_check', { simple: true })).toBe('ok');
});
