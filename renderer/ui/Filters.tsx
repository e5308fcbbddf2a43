import { ChevronDown, Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { cx } from './tone.ts';

/** The row of filters and bulk actions above a table, inside a flush Section. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">{children}</div>;
}

interface FilterProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchField({ label, value, onChange }: FilterProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const sent = useRef(new Set<string>());
  // The URL follows typing a moment later, so only a value that was not just typed is put into the field.
  useEffect(() => {
    if (!input.current) return;
    if (!sent.current.has(value)) input.current.value = value;
    if (input.current.value === value) sent.current.clear();
  }, [value]);
  return (
    <div className="relative w-56">
      <Search size={14} className="pointer-events-none absolute top-2.25 left-2.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        className="control w-full pl-8"
        onChange={({ target }) => {
          sent.current.add(target.value);
          onChange(target.value);
        }}
      />
    </div>
  );
}

export interface FilterOption {
  value: string;
  label?: string;
  count?: number;
}

interface FilterSelectProps extends FilterProps {
  options: readonly (string | FilterOption)[];
  /** What is shown while the value is ''. */
  unset?: string;
}

export function FilterSelect({ label, value, onChange, options, unset = 'Any' }: FilterSelectProps): ReactNode {
  const known = options.map((option): FilterOption => (typeof option === 'string' ? { value: option } : option));
  const all = !value || known.some((option) => option.value === value) ? known : [{ value }, ...known];
  const chosen = all.find((option) => option.value === value);
  return (
    // The select is laid over the label, which keeps the control as narrow as what is chosen.
    <div
      className={cx(
        'control relative flex max-w-64 items-center gap-1.5 outline-accent has-focus-visible:outline-2',
        value ? 'border-accent bg-accent-soft' : 'hover:bg-hover',
      )}
    >
      <span aria-hidden className="truncate">
        <span className="text-muted">{label}</span>
        {value && <span className="ml-1.5 font-medium">{chosen?.label ?? value}</span>}
      </span>
      <ChevronDown size={14} className="shrink-0 text-muted" />
      <select
        aria-label={label}
        value={value}
        className="absolute inset-0 w-full cursor-pointer bg-surface opacity-0"
        onChange={(event) => onChange(event.target.value)}
      >
        <option value="">{unset}</option>
        {all.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label ?? option.value}
            {option.count !== undefined && ` (${option.count.toLocaleString('en-US')})`}
          </option>
        ))}
      </select>
    </div>
  );
}
