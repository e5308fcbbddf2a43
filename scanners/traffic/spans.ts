import { listAt, textAt, valueAt } from '../files/values.ts';

/** An OpenTelemetry span, from OTLP JSON. */
export interface Span {
  traceId: string;
  spanId: string;
  parentId: string | null;
  name: string;
  kind: 'client' | 'server' | 'other';
  /** Milliseconds since 1970. */
  at: number;
  milliseconds: number;
  failed: boolean;
  attributes: Attributes;
  resource: Attributes;
}

export type Attributes = Map<string, string>;

/** Exporters that use protobuf's own JSON mapping write snake case, enum names and base64 ids. */
function either(value: unknown, camel: string, snake: string): unknown {
  return valueAt(value, camel) ?? valueAt(value, snake);
}

function idOf(value: unknown, bytes: number): string | null {
  if (typeof value !== 'string') return null;
  const id = value.length === 2 * bytes ? value.toLowerCase() : Buffer.from(value, 'base64').toString('hex');
  return id.length === 2 * bytes && !/^0+$/.test(id) ? id : null;
}

/** Plain values only, each as text. */
export function attributesOf(holder: unknown): Attributes {
  const attributes: Attributes = new Map();
  for (const attribute of listAt(holder, 'attributes') as ({ key?: string; value?: object } | null)[]) {
    const [value] = Object.values(attribute?.value ?? {});
    if (attribute?.key && value !== undefined && value !== '' && typeof value !== 'object') {
      attributes.set(attribute.key, String(value));
    }
  }
  return attributes;
}

/** Null where it has no ids. */
export function readSpan(span: unknown, resource: Attributes): Span | null {
  const traceId = idOf(either(span, 'traceId', 'trace_id'), 16);
  const spanId = idOf(either(span, 'spanId', 'span_id'), 8);
  if (!traceId || !spanId) return null;
  const start = Number(either(span, 'startTimeUnixNano', 'start_time_unix_nano')) / 1e6;
  const end = Number(either(span, 'endTimeUnixNano', 'end_time_unix_nano')) / 1e6;
  const [kind, status] = [String(valueAt(span, 'kind')), String(valueAt(span, 'status', 'code'))];
  return {
    traceId,
    spanId,
    parentId: idOf(either(span, 'parentSpanId', 'parent_span_id'), 8),
    name: textAt(span, 'name') ?? '',
    kind:
      kind === '3' || kind === 'SPAN_KIND_CLIENT'
        ? 'client'
        : kind === '2' || kind === 'SPAN_KIND_SERVER'
          ? 'server'
          : 'other',
    at: Math.round(start),
    milliseconds: Math.max(0, end - start) || 0,
    failed: status === '2' || status === 'STATUS_CODE_ERROR',
    attributes: attributesOf(span),
    resource,
  };
}

/** The spans of one export request. */
export function spansIn(document: unknown): (Span | null)[] {
  return listAt(either(document, 'resourceSpans', 'resource_spans')).flatMap((group) => {
    const resource = attributesOf(valueAt(group, 'resource'));
    return listAt(either(group, 'scopeSpans', 'scope_spans')).flatMap((scope) =>
      listAt(scope, 'spans').map((span) => readSpan(span, resource)),
    );
  });
}
