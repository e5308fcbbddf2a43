import { type ReactNode, useState } from 'react';
import { errorCodeOf, methodOf, resultOf, statusOf } from '../../../model/reply.ts';
import type { Exchange } from '../../../model/wire.ts';
import { Button } from '../../ui/index.ts';
import { ExchangeView } from './ExchangeView.tsx';
import { Expandable } from './Expandable.tsx';

const rowsAtFirst = 20;

function outcomeOf(exchange: Exchange): string {
  const code = errorCodeOf(exchange);
  return [statusOf(exchange), resultOf(exchange) ? 'result' : code && `error ${code}`, exchange.failure]
    .filter(Boolean)
    .join(' · ');
}

interface WireLogProps {
  exchanges: readonly Exchange[];
  command?: string;
  /** The id of an exchange to show open. */
  open?: string;
}

/** Exchanges in the order they were sent. Put it in a flush Section. */
export function WireLog({ exchanges, command, open }: WireLogProps): ReactNode {
  const [showAll, setShowAll] = useState(false);
  if (exchanges.length === 0) return <p className="px-4 py-3 text-muted">No exchange was recorded.</p>;
  const rows = exchanges.map((exchange, index) => ({ exchange, key: `${index} ${exchange.id}` }));
  return (
    <ol aria-label="Exchanges" className="divide-y">
      {(showAll ? rows : rows.slice(0, rowsAtFirst)).map(({ exchange, key }) => (
        <Expandable
          key={key}
          startOpen={exchange.id === open}
          summary={
            <span className="grid min-w-0 grow grid-cols-[3fr_3fr_3fr_4rem] gap-3 *:truncate">
              <span className="font-medium">{exchange.id}</span>
              <span className="font-mono text-xs leading-5 text-muted">
                {methodOf(exchange) ?? exchange.request.method}
              </span>
              <span>{outcomeOf(exchange)}</span>
              <span className="text-right text-muted tabular-nums">{exchange.milliseconds} ms</span>
            </span>
          }
        >
          {() => <ExchangeView exchange={exchange} command={command} />}
        </Expandable>
      ))}
      {!showAll && rows.length > rowsAtFirst && (
        <li className="px-4 py-2">
          <Button small onClick={() => setShowAll(true)}>
            Show all {rows.length}
          </Button>
        </li>
      )}
    </ol>
  );
}
