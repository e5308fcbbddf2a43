import { lazy, type ReactNode, Suspense } from 'react';
import type { Summary } from '../../../model/result.ts';
import { type Era, eras } from '../../../model/vocabulary.ts';
import { CountLink, eraColours, eraLooks, pathWith, Section, Swatch, Term } from '../../ui/index.ts';

const EraChart = lazy(async () => ({ default: (await import('./charts.tsx')).EraChart }));

function Count({ era, among, count }: { era: Era; among?: string; count: number }): ReactNode {
  const label = `${count.toLocaleString('en-US')} ${era} ${among ?? 'component'}${count === 1 ? '' : 's'}`;
  return (
    <td className="text-right tabular-nums">
      <CountLink count={count} to={pathWith('/register', { era, role: among })} label={label} />
    </td>
  );
}

export function Eras({ summary, total }: { summary: Summary; total: number }): ReactNode {
  // Rounded down, so that 100% means all.
  const ready = total > 0 ? Math.floor((100 * (summary.eras.dual + summary.eras.modern)) / total) : 0;
  return (
    <Section
      title={
        <>
          Components by <Term name="era" />
        </>
      }
    >
      <div className="flex flex-wrap items-center justify-center gap-x-6 gap-y-3">
        <div className="relative size-38 shrink-0">
          <Suspense>
            <EraChart counts={summary.eras} />
          </Suspense>
          <p className="pointer-events-none absolute inset-0 flex flex-col items-center justify-center text-center text-xs text-muted">
            <span className="text-2xl font-semibold tracking-tight text-ink">{ready}%</span>
            dual or
            <br />
            modern
          </p>
        </div>
        <table aria-label="Components by era" className="grow basis-56">
          <thead className="text-xs text-muted">
            <tr className="h-7 text-right *:font-medium">
              <th className="text-left">Era</th>
              <th>Servers</th>
              <th>Clients</th>
              <th className="min-w-10">All</th>
            </tr>
          </thead>
          <tbody>
            {eras
              .filter((era) => era !== 'mixed' || summary.eras.mixed > 0)
              .map((era) => (
                <tr key={era} className="h-8 border-t">
                  <th scope="row" className="text-left font-normal whitespace-nowrap">
                    <Swatch colour={eraColours[era]} />
                    <Term name={era}>{eraLooks[era].label}</Term>
                  </th>
                  <Count era={era} among="server" count={summary.serverEras[era]} />
                  <Count era={era} among="client" count={summary.clientEras[era]} />
                  <Count era={era} count={summary.eras[era]} />
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
