import {
  ArrowLeftRight,
  Calculator,
  CircleCheck,
  CircleHelp,
  CircleMinus,
  CircleX,
  Eye,
  FlaskConical,
  History,
  Lock,
  LockOpen,
  type LucideIcon,
  PenLine,
  Split,
  TriangleAlert,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Basis, Era, Status, Verdict } from '../../model/vocabulary.ts';
import { glossary } from './glossary.ts';
import { cx, type Tone, toneFill, toneText } from './tone.ts';

export interface Look {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

const unknown: Look = { label: 'Unknown', tone: 'neutral', icon: CircleHelp };

export const statusLooks: Record<Status, Look> = {
  pass: { label: 'Pass', tone: 'good', icon: CircleCheck },
  warn: { label: 'Warn', tone: 'warn', icon: TriangleAlert },
  fail: { label: 'Fail', tone: 'bad', icon: CircleX },
  unknown,
  'not-applicable': { label: 'Not applicable', tone: 'neutral', icon: CircleMinus },
};

export const eraLooks: Record<Era, Look> = {
  modern: { label: 'Modern', tone: 'accent', icon: Zap },
  dual: { label: 'Dual', tone: 'good', icon: ArrowLeftRight },
  legacy: { label: 'Legacy', tone: 'warn', icon: History },
  mixed: { label: 'Mixed', tone: 'bad', icon: Split },
  unknown,
};

export const verdictLooks: Record<Verdict, Look> = {
  works: { ...statusLooks.pass, label: 'Works' },
  'at-risk': { ...statusLooks.warn, label: 'At risk' },
  breaks: { ...statusLooks.fail, label: 'Breaks' },
  unknown,
};

const basisIcons: Record<Basis, LucideIcon> = {
  tested: FlaskConical,
  observed: Eye,
  predicted: Calculator,
  declared: PenLine,
};

const badgeShape = 'inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 align-top text-xs whitespace-nowrap';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: BadgeProps): ReactNode {
  return (
    <span
      title={title}
      className={cx(badgeShape, 'font-medium inset-ring inset-ring-ink/6', toneFill[tone], toneText[tone])}
    >
      {Icon && <Icon size={12} strokeWidth={2.25} />}
      {children}
    </span>
  );
}

function LookBadge({ look, title }: { look: Look; title?: string }): ReactNode {
  return (
    <Badge tone={look.tone} icon={look.icon} title={title}>
      {look.label}
    </Badge>
  );
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <LookBadge look={statusLooks[status]} />;
}

export function EraBadge({ era }: { era: Era }): ReactNode {
  return <LookBadge look={eraLooks[era]} title={glossary[era]} />;
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return <LookBadge look={verdictLooks[verdict]} title={glossary[verdict]} />;
}

export function GateBadge({ open }: { open: boolean }): ReactNode {
  const look: Look = open
    ? { label: 'Open', tone: 'good', icon: LockOpen }
    : { label: 'Closed', tone: 'neutral', icon: Lock };
  return <LookBadge look={look} title={glossary.gate} />;
}

export function BasisBadge({ basis }: { basis: Basis | null }): ReactNode {
  const Icon = basis ? basisIcons[basis] : CircleHelp;
  return (
    <span title={glossary[basis ?? 'unknown']} className={cx(badgeShape, 'border text-muted')}>
      <Icon size={12} />
      {basis ?? 'no evidence'}
    </span>
  );
}

/** The icon alone, for dense lists and grids. Its shape and its name both give the meaning. */
export function LookIcon({ look, size = 16 }: { look: Look; size?: number }): ReactNode {
  return <look.icon size={size} role="img" aria-label={look.label} className={cx('shrink-0', toneText[look.tone])} />;
}
