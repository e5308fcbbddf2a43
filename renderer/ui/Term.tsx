import { Tooltip } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { type GlossaryTerm, glossary } from './glossary.ts';

type TermProps = { name: GlossaryTerm; children?: ReactNode } | { meaning: string; children: ReactNode };

/** A word that explains itself on hover, focus or click. */
export function Term(props: TermProps): ReactNode {
  const [trigger, setTrigger] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root open={open} onOpenChange={setOpen}>
        <Tooltip.Trigger
          ref={setTrigger}
          type="button"
          className="cursor-help underline decoration-muted/70 decoration-dotted underline-offset-3"
          onClick={(event) => {
            event.preventDefault();
            setOpen(true);
          }}
        >
          {props.children ?? ('name' in props && props.name)}
        </Tooltip.Trigger>
        {/* Nothing outside an open dialog can be drawn above it. */}
        <Tooltip.Portal container={trigger?.closest('dialog, main')}>
          <Tooltip.Content
            sideOffset={6}
            collisionPadding={12}
            className="z-50 max-w-72 rounded-md bg-nav-raised px-3 py-2 text-xs leading-normal text-nav-ink shadow-lg"
          >
            {'name' in props ? glossary[props.name] : props.meaning}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
