import { type ReactNode, useState } from 'react';
import type { PlannedCall } from '../../../model/scenario.ts';
import { callWords, senderWords } from '../../../model/scenario-words.ts';
import type { DryRun } from '../../../service/verify/prepare.ts';
import type { Consent } from '../../../service/verify/run-plan.ts';
import { Callout, Checkbox, Chips, type Column, DataTable, Facts, FormDialog } from '../../ui/index.ts';

const columns: Column<PlannedCall>[] = [
  { id: 'who', header: 'Who', cell: senderWords },
  {
    id: 'call',
    header: 'Call',
    cell: (call) => (
      <span className="font-mono text-xs whitespace-normal wrap-anywhere">
        {callWords(call)} <span className="text-muted">{call.arguments}</span>
      </span>
    ),
  },
  { id: 'purpose', header: 'Purpose', cell: ({ purpose }) => <span className="whitespace-normal">{purpose}</span> },
];

interface DryRunDialogProps {
  dryRun: DryRun;
  onClose(): void;
  onRun(consent: Consent): void;
}

export function DryRunDialog({ dryRun, onClose, onRun }: DryRunDialogProps): ReactNode {
  const { server, addresses, variables, listens, standing, tools, calls } = dryRun;
  const [nonProduction, setNonProduction] = useState(false);
  return (
    <FormDialog
      title={`Calls to ${server}`}
      description="Nothing has been sent yet. A run may make each of these calls several times."
      size="wide"
      submitLabel="Run these calls"
      danger={standing === 'production'}
      onClose={onClose}
      onSubmit={() => onRun({ confirm: server, nonProduction })}
    >
      {standing === 'production' && (
        <Callout tone="warn">This server is registered as production. What its tools do is not undone.</Callout>
      )}
      <Facts
        items={[
          ['Sends to', <Chips key="addresses" items={addresses} />],
          ['Runs the tools', <Chips key="tools" items={tools} />],
          variables.length > 0 && ['Reads', <Chips key="variables" items={variables} />],
          listens.length > 0 && ['Listens on', <Chips key="listens" items={listens} />],
        ]}
      />
      {standing === 'unapproved' && (
        <Checkbox
          label="This is not production: do not ask again on this machine"
          checked={nonProduction}
          onChange={setNonProduction}
        />
      )}
      <div className="overflow-clip rounded-md border">
        <DataTable label="Planned calls" columns={columns} rows={calls} rowId={({ id }) => id} pageSize={200} />
      </div>
    </FormDialog>
  );
}
