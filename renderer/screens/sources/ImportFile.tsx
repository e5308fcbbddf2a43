import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import { ErrorState, Form, JobProgress, PathField, Section } from '../../ui/index.ts';
import { Outcome } from './Outcome.tsx';

export function ImportFile(): ReactNode {
  const [path, setPath] = useState('');
  const job = useJob('import', api.sources.importFile.mutate);
  return (
    <>
      <Section
        title="Import a file"
        description="An estate file, a snapshot from another machine, an SBOM or a traffic log."
      >
        <Form
          submitLabel="Import"
          status={{ isPending: job.running, error: null }}
          onSubmit={() => job.start({ path })}
        >
          <PathField
            kind="file"
            label="File to import"
            hint="Importing an estate file approves the URLs in it. Its commands still wait for approval."
            placeholder="~/estate.yaml"
            className="max-w-2xl"
            required
            value={path}
            onChange={setPath}
          />
          <JobProgress job={job} />
          {job.result?.refused.map((reason) => (
            <ErrorState key={reason} error={reason} />
          ))}
        </Form>
      </Section>
      {job.state === 'done' && job.result && (
        <Outcome
          title="Import finished"
          summary={job.result.summary.join(' ')}
          changes={job.result.changes}
          onDismiss={job.reset}
        />
      )}
    </>
  );
}
