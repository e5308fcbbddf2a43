import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Attestation, Criterion, Gate } from '../../../model/gate.ts';
import { trpc } from '../../api/client.ts';
import {
  Badge,
  BasisBadge,
  Button,
  Callout,
  Disclosure,
  ErrorState,
  EvidenceList,
  formatDay,
  StatusBadge,
} from '../../ui/index.ts';
import { AttestDialog, WaiveDialog } from './gate-dialogs.tsx';

const standings: Record<Attestation['state'], string> = {
  counts: 'It counts until',
  expired: 'It expired after',
  outvoted: 'It cannot outvote this evidence. It lapses after',
  unneeded: 'The evidence passes without it. It lapses after',
};

export function CriterionRow({ gate, criterion }: { gate: Gate; criterion: Criterion }): ReactNode {
  const { id, title, status, basis, detail, next, evidence, met, attestable, attestation, waiver } = criterion;
  const [dialog, setDialog] = useState<'attest' | 'waive' | null>(null);
  const withdraw = useMutation(trpc.migration.withdraw.mutationOptions());
  const withdrawButton = (what: 'attest' | 'waive'): ReactNode => (
    <Button
      small
      busy={withdraw.isPending}
      onClick={() => withdraw.mutate({ gate: gate.id, revision: gate.revision, criterion: id, what })}
    >
      Withdraw
    </Button>
  );
  const dialogProps = { gate, criterion, onClose: () => setDialog(null) };
  return (
    <li
      aria-label={title}
      className="grid grid-cols-[6.75rem_minmax(0,1fr)_auto] items-start justify-items-start gap-x-3 px-4 py-3"
    >
      <StatusBadge status={status} />
      <div className="flex w-full flex-col gap-1">
        <h3 className="flex flex-wrap gap-x-2 font-semibold">
          {title}
          <span className="font-normal">{basis && <BasisBadge basis={basis} />}</span>
          {waiver?.expired === false && <Badge tone="warn">Waived</Badge>}
        </h3>
        <p className="text-muted wrap-anywhere">{detail}</p>
        {next && (
          <p>
            <span className="font-medium">Next:</span> {next}
          </p>
        )}
        {attestation && (
          <Callout action={withdrawButton('attest')}>
            {attestation.by} attested this on {formatDay(attestation.on)}. {standings[attestation.state]}{' '}
            {formatDay(attestation.expires)}.
          </Callout>
        )}
        {waiver && (
          <Callout tone="warn" action={withdrawButton('waive')}>
            {waiver.approver} waived this until {formatDay(waiver.expires)}
            {waiver.expired && ', which has passed'}: {waiver.reason}
          </Callout>
        )}
        <ErrorState error={withdraw.error} />
        {evidence.length > 0 && (
          <Disclosure summary={<span className="text-xs text-muted">Evidence ({evidence.length})</span>}>
            <EvidenceList evidence={evidence} />
          </Disclosure>
        )}
      </div>
      <div className="flex gap-2">
        {attestable && (
          <Button small onClick={() => setDialog('attest')}>
            {attestation ? 'Attest again' : 'Attest'}
          </Button>
        )}
        {!met && (
          <Button small onClick={() => setDialog('waive')}>
            Waive
          </Button>
        )}
        {dialog === 'attest' && <AttestDialog {...dialogProps} />}
        {dialog === 'waive' && <WaiveDialog {...dialogProps} />}
      </div>
    </li>
  );
}
