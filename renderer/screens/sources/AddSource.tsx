import { type ReactNode, useEffect, useState } from 'react';
import type { Source } from '../../../model/scan.ts';
import { counted, listed } from '../../../model/wording.ts';
import { api, type Inputs, type JobResult, type Outputs } from '../../api/client.ts';
import { type Job, useJob } from '../../api/use-job.ts';
import { FormDialog, JobProgress, PathField, SelectField, TextField } from '../../ui/index.ts';
import { Outcome } from './Outcome.tsx';
import { sourceKinds } from './source-kinds.ts';

export function useScan(): Job<Inputs['sources']['add'], JobResult<Outputs['sources']['add']>, never> {
  return useJob('scan', api.sources.add.mutate);
}

export function ScanOutcome(): ReactNode {
  const scan = useScan();
  if (scan.state !== 'done' || !scan.result) return <JobProgress job={scan} />;
  const { sdks, servers, usages, problems, changes } = scan.result;
  const found = [
    counted(sdks, 'SDK'),
    counted(servers, 'config entry', 'config entries'),
    counted(usages, 'use of a deprecated feature', 'uses of deprecated features'),
  ];
  const gaps = problems.map(({ file, reason }) => ({ name: file, reason }));
  return (
    <Outcome
      title="Scan finished"
      summary={`Found ${listed(found)}.`}
      gaps={gaps}
      changes={changes}
      onDismiss={scan.reset}
    />
  );
}

const kinds = Object.entries(sourceKinds).map(([value, { label }]) => ({ value: value as Source['kind'], label }));

export function AddSource({ kind: first, onClose }: { kind: Source['kind']; onClose: () => void }): ReactNode {
  const [kind, setKind] = useState(first);
  const [locator, setLocator] = useState('');
  const [tried, setTried] = useState(false);
  const scan = useScan();
  const { about, input } = sourceKinds[kind];
  const field = input && {
    label: input.label,
    placeholder: input.placeholder,
    required: true,
    value: locator,
    onChange: setLocator,
  };

  function submit(): void {
    setTried(true);
    void scan.start({ kind, locator });
  }
  useEffect(() => {
    if (tried && scan.state === 'done') onClose();
  });

  return (
    <FormDialog
      title="Add a source"
      submitLabel="Add and scan"
      status={{ isPending: scan.running, error: null }}
      onSubmit={submit}
      onClose={onClose}
    >
      <SelectField label="Kind of source" hint={about} options={kinds} value={kind} onChange={setKind} />
      {field && (input.path ? <PathField kind={input.path} {...field} /> : <TextField mono {...field} />)}
      {(tried || scan.running) && <JobProgress job={scan} />}
    </FormDialog>
  );
}
