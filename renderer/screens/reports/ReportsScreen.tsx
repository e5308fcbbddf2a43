import { useQuery } from '@tanstack/react-query';
import { Download, FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { unique } from '../../../model/lists.ts';
import { type ReportFormat, reportFormats, scopeNames } from '../../../model/report.ts';
import { dayOf } from '../../../model/time.ts';
import { keepRows, trpc } from '../../api/client.ts';
import {
  Button,
  ButtonLink,
  Callout,
  ErrorState,
  JobProgress,
  Loaded,
  Page,
  Section,
  SelectField,
  TextField,
  useFilters,
} from '../../ui/index.ts';
import { DocumentView } from './DocumentView.tsx';
import { formatChoices } from './formats.ts';
import { type Order, useExport } from './use-export.ts';

const scopeLabels = { environment: 'Environment', owner: 'Owner', slice: 'Slice' };

export function ReportsScreen(): ReactNode {
  const [filters, setFilters] = useFilters('format', 'asOf', 'since', ...scopeNames);
  const format = reportFormats.find((each) => each === filters.format) ?? 'pdf';
  const order = { ...filters, format };
  const choices = useQuery(trpc.reports.choices.queryOptions({ asOf: filters.asOf }, keepRows)).data;
  const isEmpty = useQuery(trpc.views.counts.queryOptions()).data?.components === 0;
  const exporter = useExport();
  const today = dayOf(new Date().toISOString());
  return (
    <Page
      title="Reports"
      description="What was true on a date, how it is known, and what was not examined. Every format is made from the same result."
      actions={
        <>
          <ButtonLink icon={FileUp} to="/sources?tab=import">
            Import a spreadsheet
          </ButtonLink>
          <Button variant="primary" icon={Download} busy={exporter.busy} onClick={() => exporter.start(order)}>
            Export {format === 'cdx.json' ? 'CycloneDX' : format.toUpperCase()}
          </Button>
        </>
      }
    >
      <JobProgress job={exporter.job} />
      <ErrorState error={exporter.error} />
      {isEmpty && (
        <Callout
          title="The register is empty"
          action={
            <ButtonLink small to="/sources">
              Add a source
            </ButtonLink>
          }
        >
          A report can only say that nothing was examined.
        </Callout>
      )}
      <div className="card grid grid-cols-2 gap-3 p-4 lg:grid-cols-5">
        <DayField label="As of" value={filters.asOf} max={today} onChange={(asOf) => setFilters({ asOf })} />
        <DayField
          label="Compare with"
          value={filters.since}
          max={filters.asOf || today}
          onChange={(since) => setFilters({ since })}
        />
        {scopeNames.map((name) => (
          <SelectField
            key={name}
            label={scopeLabels[name]}
            value={filters[name]}
            options={[
              { value: '', label: 'All' },
              ...unique([...(choices?.[name] ?? []), filters[name]]).filter(Boolean),
            ]}
            onChange={(value) => setFilters({ [name]: value })}
          />
        ))}
      </div>
      <div className="grid items-start gap-4 md:grid-cols-[16rem_minmax(0,1fr)]">
        <FormatList format={format} onChange={(chosen) => setFilters({ format: chosen })} />
        <Preview order={order} />
      </div>
    </Page>
  );
}

/** The browser reports a date at each digit of its year. Only a whole one goes into the URL. */
function DayField({
  value,
  onChange,
  ...field
}: {
  label: string;
  value: string;
  max: string;
  onChange(day: string): void;
}): ReactNode {
  const [partial, setPartial] = useState<string | null>(null);
  function change(day: string): void {
    setPartial(day);
    if (!day.startsWith('0')) onChange(day);
  }
  return (
    <TextField type="date" value={partial ?? value} onChange={change} onBlur={() => setPartial(null)} {...field} />
  );
}

function FormatList({ format, onChange }: { format: ReportFormat; onChange(format: ReportFormat): void }): ReactNode {
  return (
    <Section title="Format" flush className="md:sticky md:top-4">
      <div role="radiogroup" aria-label="Format" className="divide-y">
        {Object.entries(formatChoices).map(([id, { label, hint }]) => (
          <label
            key={id}
            className="flex cursor-pointer items-start gap-2.5 px-4 py-2 hover:bg-hover has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name="format"
              className="mt-0.75 size-3.5 shrink-0"
              checked={id === format}
              onChange={() => onChange(id as ReportFormat)}
            />
            <span className="min-w-0 grow">
              <span className="flex items-baseline justify-between gap-2 font-medium">
                {label} <code className="font-normal text-muted">.{id}</code>
              </span>
              <span className="block text-xs text-muted">{hint}</span>
            </span>
          </label>
        ))}
      </div>
    </Section>
  );
}

function Preview({ order }: { order: Order }): ReactNode {
  const query = useQuery(trpc.reports.preview.queryOptions(order, keepRows));
  return (
    <Section title="Preview">
      <div aria-busy={query.isPlaceholderData} className="aria-busy:opacity-60">
        <Loaded query={query}>
          {(preview) =>
            'document' in preview ? (
              <DocumentView document={preview.document} />
            ) : (
              <>
                <pre className="leading-normal whitespace-pre-wrap wrap-anywhere">{preview.text}</pre>
                {!preview.isWhole && <p className="mt-3 text-xs text-muted">This is how the file begins.</p>}
              </>
            )
          }
        </Loaded>
      </div>
    </Section>
  );
}
