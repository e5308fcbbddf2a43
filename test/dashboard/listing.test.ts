import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Listing, noValue } from '../../service/views/listing.ts';

const rules = {
  text: ({ name, owner }) => [name, owner],
  facets: { owner: ({ owner }) => owner, tag: ({ tags }) => tags },
  sorts: { name: ({ name }) => name, owner: ({ owner }) => owner },
};
const row = fc.record({
  name: fc.constantFrom('quotes', 'Quotes-2', 'quotes-10', 'ledger', 'Café'),
  owner: fc.constantFrom('Trading', 'Payments', null),
  tags: fc.subarray(['stdio', 'http']),
});
const rows = fc.array(row, { maxLength: 160, size: 'max' }).map((all) => all.map((each, id) => ({ ...each, id })));
const query = fc.record({
  q: fc.constantFrom('', 'QUO', 'quotes trad', 'nothing'),
  owner: fc.constantFrom('', 'Trading', noValue),
  tag: fc.constantFrom('', 'http', noValue),
  sort: fc.constantFrom('', 'name', '-name', '-owner', 'constructor'),
});

test('the pages hold every matching row once', () => {
  fc.assert(
    fc.property(rows, query, (all, filters) => {
      const listing = new Listing(all, rules);
      const { total, pageSize } = listing.page(filters);
      const pages = Array.from({ length: Math.ceil(total / pageSize) }, (_, at) =>
        listing.page({ ...filters, page: `${at + 1}` }),
      );
      const wanted = all.filter(
        ({ name, owner, tags }) =>
          filters.q
            .toLowerCase()
            .split(' ')
            .every((word) => `${name} ${owner}`.toLowerCase().includes(word)) &&
          (!filters.owner || (owner ?? noValue) === filters.owner) &&
          (!filters.tag || (tags.length > 0 ? tags : [noValue]).includes(filters.tag)),
      );
      expect(pages.flatMap((page) => page.rows).sort((left, right) => left.id - right.id)).toEqual(wanted);
    }),
  );
});

test("a filter's count is the number of rows that choosing it gives", () => {
  fc.assert(
    fc.property(rows, query, (all, filters) => {
      const listing = new Listing(all, rules);
      for (const [name, counts] of Object.entries(listing.page(filters).facets)) {
        for (const { value, count } of counts) expect(listing.page({ ...filters, [name]: value }).total).toBe(count);
      }
    }),
  );
});

const few = new Listing(
  [
    { name: 'quotes-10', owner: null, tags: [] },
    { name: 'Quotes-2', owner: 'Trading', tags: [] },
    { name: 'Cafe\u0301', owner: 'Payments', tags: [] },
  ],
  rules,
);

test('names sort as people read them, and blanks come last either way', () => {
  expect(few.matching({ sort: '-name' }).map(({ name }) => name)).toEqual(['quotes-10', 'Quotes-2', 'Cafe\u0301']);
  expect(few.matching({ sort: 'owner' }).map(({ owner }) => owner)).toEqual(['Payments', 'Trading', null]);
  expect(few.matching({ sort: '-owner' }).map(({ owner }) => owner)).toEqual(['Trading', 'Payments', null]);
});

test('a search ignores letter case and Unicode form', () => {
  expect(few.page({ q: ' CAFÉ ' }).total).toBe(1);
});

test.each(['0', '-3', '99', 'x', '1.5'])('page "%s" of a short list is its only page', (page) => {
  expect(few.page({ page })).toMatchObject({ page: 1, rows: { length: 3 } });
});
