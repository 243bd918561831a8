import { type ReactElement, type ReactNode, useId } from "react";
import { FIELD_LABELS, type FieldPath, type FieldValue } from "../../../shared/persona/body-fields.ts";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { editField } from "../draft-store.ts";
import { useField, useLens } from "../use-field.ts";
import { OverrideMark } from "../variants/override-mark.tsx";
import styles from "./fields.module.css";

interface GroupProps {
  title: string;
  /** The group shows when the lens has any of these. */
  paths?: readonly FieldPath[];
  /** What the group edits, for one that shows under any lens. */
  holds?: readonly FieldPath[];
  /** The field that the group as a whole stands for, which is marked in its heading. */
  marks?: FieldPath;
  action?: ReactNode;
  children: ReactNode;
}

export function Group({
  title,
  paths,
  holds = paths,
  marks,
  action,
  children,
}: GroupProps): ReactElement | null {
  const lens = useLens();
  const id = useId();
  if (paths && !paths.some((path) => lens.fields[path])) return null;
  return (
    <section className={styles.group} aria-labelledby={id} data-fields={holds?.join(" ")}>
      <div className={styles.groupHeading}>
        <h2 id={id}>{title}</h2>
        {action}
        {marks && <OverrideMark path={marks} />}
      </div>
      {children}
    </section>
  );
}

/** Shows a field's control when the lens has that field. Hiding never edits. */
export function InLens({ path, children }: { path: FieldPath; children: ReactNode }): ReactNode {
  return (
    useLens().fields[path] && (
      <div className={styles.slot} data-field={path}>
        {children}
        <OverrideMark path={path} />
      </div>
    )
  );
}

export type TextPath = { [Path in FieldPath]: string extends FieldValue<Path> ? Path : never }[FieldPath];

export function TextField({
  path,
  placeholder,
  hint,
}: {
  path: TextPath;
  placeholder?: string;
  hint?: string;
}): ReactElement {
  const value = useField(path) ?? "";
  return (
    <InLens path={path}>
      <Field label={FIELD_LABELS[path]} hint={hint}>
        <TextInput value={value} placeholder={placeholder} onChange={(text) => editField(path, text, path)} />
      </Field>
    </InLens>
  );
}
