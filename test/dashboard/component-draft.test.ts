import { expect, test } from 'vitest';
import { changesIn, draftOf } from '../../renderer/screens/component/component-draft.ts';
import { testInventory } from '../support/inventory.ts';

/** Opens the edit form on a new server, types into it and saves. */
async function edited(entry, typed) {
  const { api, component } = testInventory();
  const { id } = await api.register.add({ name: 'quotes', ...entry });
  const before = await api.views.component({ id });
  const opened = draftOf(before);
  await api.register.edit({ id, revision: before.revision, fields: changesIn({ ...opened, ...typed }, opened) });
  return { opened, was: before.declared, is: component('quotes').declared };
}

test('changing one part of a command keeps the others exactly', async () => {
  const command = ['quotes-server', '--root', "it's my folder", ''];
  const { was, is } = await edited({ command, env: { MODE: '${MODE}' } }, { cwd: '/srv' });
  expect(is.endpoint).toMatchObject({ command, env: was.endpoint.env, cwd: '/srv' });
});

test('changing the headers keeps the query of the URL', async () => {
  const { was, is } = await edited(
    { url: 'https://quotes.example/mcp?team=${TEAM}' },
    { headers: '\r\n X-Desk : ${DESK}\r\n' },
  );
  expect(is.endpoint).toMatchObject({
    url: was.endpoint.url,
    query: { team: '${TEAM}' },
    headers: { 'X-Desk': '${DESK}' },
  });
});

test('a blank field takes back what was entered, and no other', async () => {
  const { is } = await edited({ owner: 'Trading', tools: ['get', 'list'] }, { owner: ' ' });
  expect(is).toEqual({ name: 'quotes', kind: 'server', tools: ['get', 'list'] });
});

test('a header that cannot be read is refused by its line, without being repeated', () => {
  const blank = draftOf();
  expect(() => changesIn({ ...blank, headers: 'Accept: */*\nBearer hunter2' }, blank)).toThrow(
    /^Line 2 of the headers is not written like "Name: value"\.$/,
  );
});
