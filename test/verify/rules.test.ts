import { gzipSync } from 'node:zlib';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { textOf } from '../../audit/scenarios/credentials.ts';
import { looksSequential } from '../../audit/scenarios/data.ts';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { holdsSpanOf, pointAt } from '../../model/scenario.ts';
import { filled } from '../../scanners/verify/placeholders.ts';
import { startReceiver } from '../../scanners/verify/receiver.ts';
import { tampered } from '../../scanners/verify/scenarios/inputs.ts';

test('a tampered state differs in one character, and decodes to other bytes', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ minLength: 8 }),
      fc.constantFrom('base64url', 'base64', 'hex'),
      fc.constantFrom(0.35, 0.5, 0.65),
      (bytes, encoding, share) => {
        const state = Buffer.from(bytes).toString(encoding);
        const changed = tampered(state, share);
        expect([...state].filter((character, index) => character !== changed[index])).toHaveLength(1);
        expect(Buffer.from(changed, encoding)).not.toEqual(Buffer.from(bytes));
      },
    ),
  );
});

test('counters and clocks look sequential, and random ids do not', () => {
  fc.assert(
    fc.property(
      fc.string(),
      fc.nat(2 ** 41),
      fc.integer({ min: 1, max: 500 }),
      fc.constantFrom(10, 16, 36),
      (prefix, first, gap, radix) => {
        expect(looksSequential([0, 1, 2].map((step) => prefix + (first + step * gap).toString(radix)))).toBe(true);
        expect(looksSequential([0, 1, 2].map(() => prefix + crypto.randomUUID()))).toBe(false);
      },
    ),
  );
});

test('a pointer reaches any key, also inside text that holds JSON', () => {
  fc.assert(
    fc.property(fc.string(), fc.integer(), (key, value) => {
      const pointer = `/content/0/text/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
      expect(pointAt({ content: [{ text: JSON.stringify({ [key]: value }) }] }, pointer)).toBe(value);
    }),
  );
  expect(pointAt({ list: [] }, '/list/length')).toBeUndefined();
});

test('a handle keeps its type, and what a server returns is never expanded', () => {
  const values = { '${handle}': '${env:TOKEN}', '${env:TOKEN}': 'secret', '${unique}': 7 };
  expect(filled({ a: ['${unique}'], b: 'id ${handle}' }, values)).toEqual({ a: [7], b: 'id ${env:TOKEN}' });
});

test.each([
  ['x-protobuf', ProtobufTraceSerializer],
  ['json', JsonTraceSerializer],
])(
  'the receiver finds a span in gzipped %s, and not an id that an attribute only mentions',
  async (type, serializer) => {
    const free = await listenOnLoopback(() => {});
    await expect(startReceiver(Number(new URL(free.origin).port))).rejects.toThrow('another program has that port');
    await free.close();
    const { received, close } = await startReceiver(Number(new URL(free.origin).port));
    onTestFinished(close);
    const mentioned = 'e2'.repeat(16);
    const span = new BasicTracerProvider()
      .getTracer('quotes')
      .startSpan('call', { attributes: { trace_id: mentioned } });
    span.end();
    const headers = { 'content-type': `application/${type}`, 'content-encoding': 'gzip' };
    const body = gzipSync(serializer.serializeRequest([span]));
    await fetch(`${free.origin}/v1/traces`, { method: 'POST', headers, body });
    expect([span.spanContext().traceId, mentioned].map((id) => holdsSpanOf(received, id))).toEqual([true, false]);
  },
);

test('a token is found where it was passed on as a Basic password', () => {
  fc.assert(
    fc.property(fc.string(), fc.base64String(), (token, junk) => {
      const headers = { authorization: `Basic ${btoa(`service:${token}`)}`, other: `Basic ${junk.slice(1)}` };
      expect(textOf({ path: '/', headers, body: '' })).toContain(token);
    }),
  );
});
