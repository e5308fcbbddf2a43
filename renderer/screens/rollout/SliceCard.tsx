import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { type Stage, stages } from '../../../model/rollout.ts';
import { counted } from '../../../model/wording.ts';
import { type Outputs, trpc } from '../../api/client.ts';
import { Button, ErrorState, Facts, FormDialog, Section, SelectField, When } from '../../ui/index.ts';
import { gatePath } from './gate-columns.tsx';
import { RiskBadge } from './RiskBadge.tsx';
import { SliceDialog } from './SliceDialog.tsx';

export type SliceRow = Outputs['migration']['slices']['planned'][number];

export const stageLabels: Record<Stage, string> = {
  planned: 'Planned',
  migrating: 'Migrating',
  piloting: 'Piloting',
  'rolled-out': 'Rolled out',
};

export function SliceCard({ slice }: { slice: SliceRow }): ReactNode {
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const navigate = useNavigate();
  const move = useMutation(trpc.migration.moveSlice.mutationOptions());
  const remove = useMutation(
    trpc.migration.removeSlice.mutationOptions({ onSuccess: () => navigate('/rollout?tab=slices') }),
  );
  const at = { id: slice.id, revision: slice.revision };
  const close = (): void => setDialog(null);
  return (
    <Section
      title="Slice"
      actions={
        <>
          <Button small onClick={() => setDialog('edit')}>
            Edit
          </Button>
          <Button small variant="danger" onClick={() => setDialog('remove')}>
            Remove
          </Button>
        </>
      }
    >
      <SelectField
        label="Stage"
        hint="Piloting and rolling out need an open gate."
        value={slice.stage}
        options={stages.map((value) => ({ value, label: stageLabels[value] }))}
        onChange={(stage) => move.mutate({ ...at, stage })}
      />
      <ErrorState error={move.error} />
      <Facts
        items={[
          ['Risk', <RiskBadge key="risk" rank={slice.risk} />],
          ['Owner', slice.owner],
          ['Target', <When key="target" at={slice.target} />],
          ['Covers', counted(slice.pairings, 'pairing')],
        ]}
      />
      <ul aria-label="Members" className="flex max-h-96 flex-col gap-1 overflow-y-auto border-t pt-3">
        {slice.members.map(({ server, client, label }) => (
          <li key={`${server} ${client}`}>
            <Link className="link leading-6" to={gatePath(`server ${server}`)}>
              {label}
            </Link>
          </li>
        ))}
      </ul>
      {dialog === 'edit' && <SliceDialog slice={slice} start={slice} onClose={close} />}
      {dialog === 'remove' && (
        <FormDialog
          danger
          title={`Remove ${slice.name}`}
          submitLabel="Remove"
          status={remove}
          onClose={close}
          onSubmit={() => remove.mutate(at)}
        >
          Its own attestations, waivers and sign-off stop counting, and stay in the history. Its servers keep theirs.
        </FormDialog>
      )}
    </Section>
  );
}
