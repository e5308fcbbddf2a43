import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { Dialog, type DialogProps } from './Dialog.tsx';
import { ErrorState } from './States.tsx';

interface FormProps {
  onSubmit: () => void;
  submitLabel?: string;
  /** A mutation, or anything else that can be under way and can fail. */
  status?: { isPending: boolean; error: unknown };
  danger?: boolean;
  onCancel?: () => void;
  children: ReactNode;
}

/** Enter submits. A refusal is shown above the buttons, and what was typed stays. */
export function Form({ onSubmit, submitLabel = 'Save', status, danger, onCancel, children }: FormProps): ReactNode {
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
    >
      {children}
      <div className="-bottom-5 flex flex-col gap-3 bg-surface in-[dialog]:sticky in-[dialog]:mt-1 in-[dialog]:-mx-5 in-[dialog]:-mb-5 in-[dialog]:border-t in-[dialog]:px-5 in-[dialog]:py-3">
        <ErrorState error={status?.error} />
        <div className="flex gap-2 in-[dialog]:justify-end">
          {onCancel && <Button onClick={onCancel}>Cancel</Button>}
          <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={status?.isPending}>
            {submitLabel}
          </Button>
        </div>
      </div>
    </form>
  );
}

export function FormDialog({ title, description, onClose, size, ...form }: DialogProps & FormProps): ReactNode {
  return (
    <Dialog title={title} description={description} size={size} onClose={onClose}>
      <Form onCancel={onClose} {...form} />
    </Dialog>
  );
}

export interface Draft<Values> {
  values: Values;
  /** Props to spread on a field. */
  field<Name extends keyof Values>(name: Name): { value: Values[Name]; onChange(value: Values[Name]): void };
}

export function useDraft<Values extends object>(initial: Values): Draft<Values> {
  const [values, setValues] = useState(initial);
  return {
    values,
    field: (name) => ({ value: values[name], onChange: (value) => setValues((now) => ({ ...now, [name]: value })) }),
  };
}
