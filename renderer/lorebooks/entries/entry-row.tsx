import { ChevronDown, Ellipsis, Lightbulb } from "lucide-react";
import { memo, type ReactElement, type Ref } from "react";
import { ENTRY_LABELS, type LorebookEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { TokenCount } from "../../tokens/token-count.tsx";
import { IconButton } from "../../ui/button.tsx";
import { Menu } from "../../ui/menu.tsx";
import { Badge } from "../../ui/notice.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { useSettledValue } from "../../ui/use-settled.ts";
import { unfoldEntry, useEntryView } from "../entry-view.ts";
import styles from "./entries.module.css";
import { editEntry, entryMenu } from "./entry-actions.ts";
import { EntryForm } from "./entry-form.tsx";

const EXCERPT_LENGTH = 160;

interface EntryRowProps {
  entry: LorebookEntry;
  hint: string | undefined;
  isOpen: boolean;
  isTicked: boolean;
  isTabStop: boolean;
  /** Until then the text is only its beginning. */
  isLoaded: boolean;
  isReadOnly: boolean;
  onTick: (id: string, isRange: boolean) => void;
  ref?: Ref<HTMLFieldSetElement>;
}

function Tokens({ text }: { text: string }): ReactElement {
  return <TokenCount text={useSettledValue(text)} />;
}

function Summary({
  entry: { title, keys, content, constant },
  hint,
}: Pick<EntryRowProps, "entry" | "hint">): ReactElement {
  return (
    <>
      <span className={styles.line}>
        <bdi className={styles.title}>{titleOf({ title, keys })}</bdi>
        {hint && <Lightbulb size={14} className={styles.bulb} role="img" aria-label={hint} />}
        {constant ? (
          <Badge tone="accent">Always</Badge>
        ) : (
          <bdi className={styles.keys}>{keys.join(", ")}</bdi>
        )}
      </span>
      <span className={styles.excerpt}>
        <bdi>{content.slice(0, EXCERPT_LENGTH).trim() || "No text yet"}</bdi>
      </span>
    </>
  );
}

export const EntryRow = memo(function EntryRow(props: EntryRowProps): ReactElement {
  const { entry, hint, isOpen, isTicked, isTabStop, isLoaded, isReadOnly, onTick, ref } = props;
  const { id } = entry;
  const title = titleOf(entry);
  const tabIndex = isTabStop ? undefined : -1;
  return (
    <fieldset
      ref={ref}
      className={styles.entry}
      aria-label={title}
      data-entry={id}
      data-open={isOpen}
      data-on={entry.enabled}
      data-ticked={isTicked}
    >
      <div className={styles.head}>
        <input
          type="checkbox"
          className={styles.tick}
          aria-label={`Select ${title}`}
          tabIndex={tabIndex}
          disabled={isReadOnly}
          checked={isTicked}
          onChange={({ nativeEvent }) =>
            onTick(id, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)
          }
        />
        <button
          type="button"
          className={styles.summary}
          data-summary
          aria-label={isOpen ? `Fold ${title}` : undefined}
          aria-expanded={isOpen}
          title={isOpen ? undefined : hint}
          tabIndex={tabIndex}
          onClick={({ shiftKey, ctrlKey, metaKey }) => {
            if (shiftKey || ctrlKey || metaKey) onTick(id, shiftKey);
            else if (isOpen) useEntryView.setState({ openId: undefined });
            else unfoldEntry(id);
          }}
        >
          {isOpen ? <ChevronDown size={16} aria-hidden /> : <Summary entry={entry} hint={hint} />}
        </button>
        {isOpen && (
          <input
            dir="auto"
            className={styles.titleBox}
            aria-label={ENTRY_LABELS.title}
            placeholder={entry.keys[0] ?? "Title"}
            readOnly={isReadOnly}
            value={entry.title}
            onChange={({ target }) => editEntry(id, { title: target.value }, "title")}
            onKeyDown={({ key, nativeEvent, currentTarget, ctrlKey, metaKey }) => {
              if (key !== "Enter" || nativeEvent.isComposing || ctrlKey || metaKey) return;
              currentTarget.closest("[data-entry]")?.querySelector<HTMLElement>("[data-scratch]")?.focus();
            }}
          />
        )}
        <span className={styles.tokens}>{isLoaded && <Tokens text={entry.content} />}</span>
        <Switch
          label={<span className="visually-hidden">{title} is on</span>}
          tabIndex={tabIndex}
          disabled={isLoaded && isReadOnly}
          checked={entry.enabled}
          onChange={(enabled) => editEntry(id, { enabled })}
        />
        <Menu
          align="end"
          items={() => entryMenu([entry])}
          trigger={
            <IconButton
              icon={Ellipsis}
              size="sm"
              label={`Actions for ${title}`}
              tabIndex={tabIndex}
              disabled={isReadOnly}
            />
          }
        />
      </div>
      {isOpen && <EntryForm entry={entry} hint={hint} isReadOnly={isReadOnly} />}
    </fieldset>
  );
});
