import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { cx } from './tone.ts';

interface Labelled {
  label: string;
  hint?: ReactNode;
  className?: string;
}

/** `onChange` gives the value, not the event. */
export type FieldProps<Element extends 'input' | 'textarea' | 'select', Value = string> = Labelled &
  Omit<ComponentProps<Element>, 'value' | 'onChange'> & { value: Value; onChange: (value: Value) => void };

type Control = (props: { id: string; 'aria-describedby': string | undefined }) => ReactNode;

export function Field({ label, hint, className, children }: Labelled & { children: Control }): ReactNode {
  const id = useId();
  return (
    <div className={cx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="text-xs font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted wrap-anywhere">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = FieldProps<'input'> & { mono?: boolean; suggestions?: readonly string[]; after?: ReactNode };

export function TextField({
  label,
  hint,
  className,
  onChange,
  mono,
  suggestions,
  after,
  ...rest
}: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint} className={className}>
      {(control) => (
        <div className="flex gap-2">
          <input
            {...control}
            list={suggestions && `${control.id}-list`}
            autoComplete="off"
            spellCheck={false}
            className={cx('control w-full', mono && 'font-mono text-xs')}
            onChange={(event) => onChange(event.target.value)}
            {...rest}
          />
          {suggestions && (
            <datalist id={`${control.id}-list`}>
              {suggestions.map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
          )}
          {after}
        </div>
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  className,
  onChange,
  mono,
  ...rest
}: FieldProps<'textarea'> & { mono?: boolean }): ReactNode {
  return (
    <Field label={label} hint={hint} className={className}>
      {(control) => (
        <textarea
          {...control}
          rows={3}
          spellCheck={!mono}
          className={cx('control py-1.5', mono && 'font-mono text-xs')}
          onChange={(event) => onChange(event.target.value)}
          {...rest}
        />
      )}
    </Field>
  );
}

export type Option<Value extends string = string> = Value | { value: Value; label: string };

type SelectFieldProps<Value extends string> = FieldProps<'select', Value> & { options: readonly Option<Value>[] };

export function SelectField<Value extends string>({
  label,
  hint,
  className,
  onChange,
  options,
  ...rest
}: SelectFieldProps<Value>): ReactNode {
  return (
    <Field label={label} hint={hint} className={className}>
      {(control) => (
        <div className="relative">
          <select
            {...control}
            className="control w-full appearance-none truncate pr-8"
            onChange={(event) => onChange(event.target.value as Value)}
            {...rest}
          >
            {options.map((option) => {
              const { value, label } = typeof option === 'string' ? { value: option, label: option } : option;
              return (
                <option key={value} value={value}>
                  {label}
                </option>
              );
            })}
          </select>
          <ChevronDown size={14} className="pointer-events-none absolute top-2.25 right-2.5 text-muted" />
        </div>
      )}
    </Field>
  );
}

interface CheckboxProps extends Labelled {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, className, onChange, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={cx('flex items-start gap-2', className)}>
      <input
        type="checkbox"
        className="mt-0.75 size-3.5 shrink-0"
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      <span>
        {label}
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}
