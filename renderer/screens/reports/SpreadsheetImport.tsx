import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import {
  type ImportedColumn,
  importedColumns,
  importedHeaders,
  mostSpreadsheetMegabytes,
} from '../../../model/register-columns.ts';
import { api, type JobResult, keepRows, type Outputs, trpc } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import {
  Badge,
  Button,
  Callout,
  type Column,
  DataTable,
  ErrorState,
  Field,
  JobProgress,
  Loading,
  Section,
  SelectField,
} from '../../ui/index.ts';
import { Outcome } from '../sources/Outcome.tsx';

type Upload = JobResult<Outputs['reports']['upload']>;
type Mapping = (ImportedColumn | null)[];

async function send({ file, sheet }: { file: File; sheet?: number }): Promise<Outputs['reports']['upload']> {
  if (file.size > mostSpreadsheetMegabytes * 2 ** 20)
    throw new Error(`${file.name} is larger than ${mostSpreadsheetMegabytes} MB.`);
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} could not be read: choose it again.`));
    reader.readAsDataURL(file);
  });
  return api.reports.upload.mutate({ name: file.name, sheet, base64: url.split(',')[1] ?? '' });
}

export function SpreadsheetImport(): ReactNode {
  const [file, setFile] = useState<File>();
  const reading = useJob('spreadsheet-read', send);
  const importing = useJob('spreadsheet-import', api.reports.importUpload.mutate);
  const upload = file && reading.result;

  function choose(chosen: File | undefined): void {
    if (!chosen) return;
    setFile(chosen);
    importing.reset();
    void reading.start({ file: chosen });
  }

  return (
    <>
      <Section
        title="Import a spreadsheet"
        description="A CSV or XLSX file with at least a Name and a URL column, or a register that you exported and edited."
      >
        <Field label="Spreadsheet" hint="Nothing is stored until you confirm. Its URLs then wait for your approval.">
          {(control) => (
            <input
              {...control}
              type="file"
              accept=".csv,.tsv,.txt,.xlsx"
              className="max-w-2xl text-muted file:mr-3 file:h-8 file:cursor-pointer file:rounded-md file:border file:border-line-strong file:bg-surface file:px-3 file:font-medium file:text-ink"
              // Choosing the same file again, once it has been mended, is then a change too.
              onClick={({ currentTarget }) => {
                currentTarget.value = '';
              }}
              onChange={({ target }) => choose(target.files?.[0])}
            />
          )}
        </Field>
        <JobProgress job={reading} />
        {upload && upload.sheets.length > 1 && (
          <SelectField
            label="Sheet"
            className="max-w-xs"
            value={String(upload.sheet)}
            options={upload.sheets.map((label, at) => ({ value: String(at), label }))}
            onChange={(sheet) => reading.start({ file, sheet: Number(sheet) })}
          />
        )}
        {upload && (
          <Review
            key={upload.id}
            upload={upload}
            busy={importing.running}
            onCancel={reading.reset}
            onImport={async (mapping) => (await importing.start({ id: upload.id, mapping })) && reading.reset()}
          />
        )}
        <JobProgress job={importing} />
      </Section>
      {importing.result && (
        <Outcome
          title="Spreadsheet imported"
          summary={importing.result.summary.join(' ')}
          changes={importing.result.changes}
          onDismiss={importing.reset}
        />
      )}
    </>
  );
}

const columnOptions = [
  { value: '', label: 'Not used' },
  ...importedColumns.map((value) => ({ value, label: importedHeaders[value] })),
];

const previewColumns: Column<Outputs['reports']['previewUpload']['rows'][number]>[] = [
  { id: 'row', header: 'Row', right: true, cell: ({ number }) => number },
  {
    id: 'action',
    header: 'Change',
    cell: ({ isNew }) => <Badge tone={isNew ? 'good' : 'accent'}>{isNew ? 'Add' : 'Update'}</Badge>,
  },
  { id: 'name', header: 'Name', className: 'font-medium wrap-anywhere', cell: ({ name }) => name },
  { id: 'kind', header: 'Kind', cell: ({ kind }) => kind },
  { id: 'environment', header: 'Environment', cell: ({ environment }) => environment },
  { id: 'url', header: 'URL', className: 'wrap-anywhere', cell: ({ url }) => url },
  { id: 'fields', header: 'Fields', className: 'text-muted', cell: ({ fields }) => fields.join(', ') },
];

interface ReviewProps {
  upload: Upload;
  busy: boolean;
  onImport(mapping: Mapping): void;
  onCancel(): void;
}

function Review({ upload, busy, onImport, onCancel }: ReviewProps): ReactNode {
  const [mapping, setMapping] = useState<Mapping>([...upload.mapping]);
  const {
    data: preview,
    error,
    isPlaceholderData,
  } = useQuery(trpc.reports.previewUpload.queryOptions({ id: upload.id, mapping }, keepRows));
  const readAs = (at: number, column: ImportedColumn | null): void =>
    setMapping(mapping.map((each, index) => (index === at ? column : each === column ? null : each)));
  return (
    <>
      <h3 className="mt-2 font-semibold wrap-anywhere">What each column of {upload.name} is read as</h3>
      <div className="grid grid-cols-2 gap-3 lg:grid-cols-4 2xl:grid-cols-6">
        {[...upload.headers.entries()].map(([at, header]) => (
          <SelectField
            key={at}
            label={header || `Column ${at + 1}`}
            hint={upload.samples[at] && <span className="block truncate">{upload.samples[at]}</span>}
            value={mapping[at] ?? ''}
            options={columnOptions}
            onChange={(column) => readAs(at, (column as ImportedColumn) || null)}
          />
        ))}
      </div>
      <h3 className="mt-2 font-semibold">What would change</h3>
      <ErrorState error={error} />
      {!preview && !error && <Loading />}
      {preview && !error && (
        <>
          <Callout>
            If you import it: {preview.summary.join(' ')}
            {preview.changing > preview.rows.length && ` The first ${preview.rows.length} changes are below.`}
          </Callout>
          {preview.rows.length > 0 && (
            <div className="overflow-clip rounded-md border">
              <DataTable
                label="Changes"
                columns={previewColumns}
                rows={preview.rows}
                rowId={({ id }) => id}
                pageSize={10}
              />
            </div>
          )}
        </>
      )}
      <div className="flex gap-2">
        <Button onClick={onCancel}>Cancel</Button>
        <Button
          variant="primary"
          busy={busy}
          disabled={Boolean(error) || isPlaceholderData || !preview?.changing}
          onClick={() => onImport(mapping)}
        >
          Import spreadsheet
        </Button>
      </div>
    </>
  );
}
