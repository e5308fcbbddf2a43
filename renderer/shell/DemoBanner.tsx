import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { useAppState } from '../api/use-app-state.ts';
import { Button } from '../ui/index.ts';

export function DemoBanner(): ReactNode {
  const leave = useMutation(trpc.app.leaveDemo.mutationOptions());
  if (!useAppState()?.isDemo) return null;
  return (
    <div data-banner className="flex items-center justify-between gap-4 border-b bg-accent-soft px-6 py-1 text-xs">
      <p>
        <strong className="font-semibold">Demo.</strong>{' '}
        {leave.error?.message ?? 'A sample bank, audited for real on this machine. Your own register is untouched.'}
      </p>
      <Button small busy={leave.isPending} onClick={() => leave.mutate()}>
        Leave the demo
      </Button>
    </div>
  );
}
