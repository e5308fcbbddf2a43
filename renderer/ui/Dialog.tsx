import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './Button.tsx';
import { cx } from './tone.ts';

/** Open for as long as it is mounted. It holds the focus, closes on Escape, and gives the focus back. */
export function Modal({ onClose, className, ...rest }: ComponentProps<'dialog'> & { onClose: () => void }): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('form :is(input, select, textarea)')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={cx(
        'max-w-[calc(100vw-2rem)] flex-col bg-surface text-left font-normal whitespace-normal text-ink shadow-2xl open:flex',
        className,
      )}
      // React also passes on the closing of a dialog inside this one.
      onClose={(event) => event.target === event.currentTarget && onClose()}
      onPointerDown={({ currentTarget, clientX, clientY }) => {
        // A click beside it closes it, unless that could lose what was typed.
        const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
        const beside = clientX < left || clientX > right || clientY < top || clientY > bottom;
        if (beside && !currentTarget.querySelector('form')) onClose();
      }}
      {...rest}
    />
  );
}

const sizes = {
  normal: 'mx-auto mt-[12dvh] max-h-[80dvh] w-lg rounded-xl border',
  wide: 'mx-auto mt-[6dvh] max-h-[88dvh] w-3xl rounded-xl border',
  drawer: 'ml-auto h-dvh max-h-none w-2xl border-l',
};

export interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof sizes;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, description, size = 'normal', onClose, children }: DialogProps): ReactNode {
  const id = useId();
  return (
    <Modal aria-labelledby={id} className={sizes[size]} onClose={onClose}>
      <div className="flex items-start justify-between gap-4 border-b px-5 py-3.5">
        <div className="min-w-0">
          <h2 id={id} className="text-[0.9375rem] leading-6.5 font-semibold wrap-anywhere">
            {title}
          </h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        <Button small variant="ghost" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div className="flex min-h-0 flex-col gap-4 overflow-y-auto p-5 *:shrink-0">{children}</div>
    </Modal>
  );
}

/** The details of one row, beside its list. */
export function Drawer(props: Omit<DialogProps, 'size'>): ReactNode {
  return <Dialog size="drawer" {...props} />;
}
