import { ChevronDown, type LucideIcon } from "lucide-react";
import {
  type ComponentProps,
  createContext,
  type FocusEvent,
  type ReactElement,
  type ReactNode,
  useContext,
  useId,
} from "react";
import { classNames } from "./class-names.ts";
import styles from "./inputs.module.css";

interface FieldLink {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

const FieldContext = createContext<FieldLink>({});

/** The attributes that tie a control to the `Field` around it. */
export function useFieldLink(): FieldLink {
  return useContext(FieldContext);
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** Shown at the end of the label's line. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels the one control inside it. */
export function Field({ label, hint, error, aside, className, children }: FieldProps): ReactElement {
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={classNames(styles.field, className)}>
      <div className={styles.heading}>
        <label htmlFor={id}>{label}</label>
        {aside}
      </div>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined }}>
        {children}
      </FieldContext>
      {note && (
        <p id={noteId} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </div>
  );
}

type ControlProps<Tag extends "input" | "textarea" | "select", Value = string> = Omit<
  ComponentProps<Tag>,
  "value" | "onChange"
> & { value: Value; onChange: (value: Value) => void };

/** Half a date or number is no value, so React would leave it on show, whatever the box holds next. */
function dropBadInput({ target }: FocusEvent<HTMLInputElement>): void {
  if (target.validity.badInput && target !== document.activeElement) target.value = "";
}

export function TextInput({
  onChange,
  className,
  icon: Icon,
  ...rest
}: ControlProps<"input"> & { icon?: LucideIcon }): ReactElement {
  const input = (
    <input
      dir="auto"
      className={classNames(styles.control, !Icon && className)}
      onChange={(event) => onChange(event.target.value)}
      onBlur={dropBadInput}
      {...useFieldLink()}
      {...rest}
    />
  );
  if (!Icon) return input;
  return (
    <span className={classNames(styles.withIcon, className)}>
      <Icon size={15} aria-hidden />
      {input}
    </span>
  );
}

/** Grows with its text. */
export function TextArea({ onChange, className, ...rest }: ControlProps<"textarea">): ReactElement {
  return (
    <textarea
      dir="auto"
      className={classNames(styles.control, styles.area, className)}
      onChange={(event) => onChange(event.target.value)}
      {...useFieldLink()}
      {...rest}
    />
  );
}

export function Select<Value extends string>({
  options,
  onChange,
  className,
  ...rest
}: ControlProps<"select", Value> & { options: readonly { value: Value; label: string }[] }): ReactElement {
  return (
    <span className={classNames(styles.select, className)}>
      <select
        className={styles.control}
        onChange={(event) => onChange(event.target.value as Value)}
        {...useFieldLink()}
        {...rest}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown size={15} aria-hidden />
    </span>
  );
}
