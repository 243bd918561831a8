import { EyeOff } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";
import { FIELD_LABELS } from "../../../shared/persona/body-fields.ts";
import { HelpButton } from "../../assist/ways-in.tsx";
import { editField } from "../draft-store.ts";
import { PortraitWell } from "../portrait/portrait-well.tsx";
import { useField } from "../use-field.ts";
import { InLens, type TextPath } from "./group.tsx";
import styles from "./header.module.css";

/** Past this many characters, a line is set smaller. */
const LONG_LINE = 48;

interface LineProps extends ComponentProps<"textarea"> {
  path: TextPath;
}

/** One line of text that wraps, with no box around it. */
function Line({ path, ...rest }: LineProps): ReactElement {
  const value = useField(path) ?? "";
  return (
    <textarea
      rows={1}
      dir="auto"
      aria-label={FIELD_LABELS[path]}
      data-long={value.length > LONG_LINE}
      value={value}
      onChange={({ target }) => editField(path, target.value.replaceAll("\n", " "), path)}
      onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && event.preventDefault()}
      {...rest}
    />
  );
}

function Brief(): ReactElement {
  const noteId = useId();
  return (
    <>
      <textarea
        rows={1}
        dir="auto"
        className={styles.brief}
        aria-label={FIELD_LABELS.brief}
        aria-describedby={noteId}
        placeholder="A line or two for your library"
        value={useField("brief") ?? ""}
        onChange={({ target }) => editField("brief", target.value, "brief")}
      />
      <p id={noteId} className={styles.note}>
        <EyeOff size={12} aria-hidden /> Brief: never sent to the model
      </p>
    </>
  );
}

export function Header({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className={styles.header}>
      <div className={styles.card}>
        <PortraitWell />
        <div className={styles.lines}>
          <InLens path="name">
            <Line path="name" className={styles.name} placeholder="Name" spellCheck={false} />
          </InLens>
          <InLens path="identity.tagline">
            <Line path="identity.tagline" className={styles.tagline} placeholder="Add a tagline" />
            <HelpButton field="identity.tagline" title="Tagline" />
          </InLens>
          <InLens path="brief">
            <Brief />
          </InLens>
        </div>
      </div>
      {children}
    </div>
  );
}
