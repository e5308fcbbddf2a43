import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Link, type LinkProps } from 'react-router';
import { cx } from './tone.ts';

const variants = {
  primary: 'border-transparent bg-accent text-on-accent hover:bg-accent/90',
  secondary: 'border-line-strong bg-surface text-ink hover:bg-hover',
  ghost: 'border-transparent text-muted hover:bg-hover hover:text-ink',
  danger: 'border-bad/50 bg-surface text-bad hover:bg-bad-soft',
};

interface ButtonLook {
  variant?: keyof typeof variants;
  small?: boolean;
  icon?: LucideIcon;
}

function buttonClass({ variant = 'secondary', small }: ButtonLook, hasText: boolean): string {
  return cx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:opacity-50',
    small ? 'h-6.5 min-w-6.5 text-xs' : 'h-8 min-w-8 text-sm',
    hasText && (small ? 'px-2' : 'px-3'),
    variants[variant],
  );
}

type ButtonProps = ButtonLook & ComponentProps<'button'> & { busy?: boolean };

/** With an icon and no children, give it an `aria-label`. */
export function Button({ variant, small, icon, busy, disabled, className, children, ...rest }: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      title={rest['aria-label']}
      disabled={disabled || busy}
      className={cx(buttonClass({ variant, small }, Boolean(children)), className)}
      {...rest}
    >
      {Icon && <Icon size={14} className={cx(busy && 'animate-spin')} />}
      {children}
    </button>
  );
}

export function ButtonLink({ variant, small, icon: Icon, children, ...rest }: ButtonLook & LinkProps): ReactNode {
  return (
    <Link className={buttonClass({ variant, small }, true)} {...rest}>
      {Icon && <Icon size={14} />}
      {children}
    </Link>
  );
}

/** An icon, unless it has children. */
export function CopyButton({
  text,
  label = 'Copy',
  children,
}: {
  text: string;
  label?: string;
  children?: ReactNode;
}): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <Button
      small
      variant={children ? 'secondary' : 'ghost'}
      icon={copied ? Check : Copy}
      aria-label={children ? undefined : copied ? 'Copied' : label}
      onClick={copy}
    >
      {children}
    </Button>
  );
}
