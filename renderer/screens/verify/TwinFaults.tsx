import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../model/wording.ts';
import type { FaultSwitch } from '../../../service/verify/twin.ts';
import { trpc } from '../../api/client.ts';
import { Button, Checkbox, Disclosure, ErrorState, Section } from '../../ui/index.ts';

export function TwinFaults({ faults }: { faults: FaultSwitch[] }): ReactNode {
  const [on, setOn] = useState(faults.filter((fault) => fault.on).map(({ id }) => id));
  const change = useMutation(trpc.verify.switchFaults.mutationOptions({ scope: { id: 'faults' } }));
  function switchTo(ids: string[]): void {
    setOn(ids);
    change.mutate(ids);
  }
  return (
    <Section
      title="Planted faults"
      description="Switch one on and run the plan to see which check catches it."
      actions={
        <Button disabled={on.length === 0} onClick={() => switchTo([])}>
          Switch all off
        </Button>
      }
    >
      <ErrorState error={change.error} />
      <Disclosure summary={`${counted(on.length, 'fault')} switched on`}>
        <div className="grid gap-2 md:grid-cols-2">
          {faults.map(({ id, about }) => (
            <Checkbox
              key={id}
              label={about}
              hint={id}
              checked={on.includes(id)}
              onChange={(checked) => switchTo(checked ? [...on, id] : on.filter((each) => each !== id))}
            />
          ))}
        </div>
      </Disclosure>
    </Section>
  );
}
