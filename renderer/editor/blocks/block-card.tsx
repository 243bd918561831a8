import {
  BookUp,
  ChevronsDownUp,
  ChevronsUpDown,
  Ellipsis,
  FolderInput,
  FolderPlus,
  Link2,
  Link2Off,
  Sparkles,
  Trash2,
} from "lucide-react";
import { memo, type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useShallow } from "zustand/shallow";
import { runsOf, withBlockInGroup } from "../../../shared/persona/block-runs.ts";
import { blockField } from "../../../shared/persona/blocks.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { askForHelp } from "../../assist/ways-in.tsx";
import { askToMoveBlock } from "../../lorebooks/persona/move-to-lore.tsx";
import { IconButton } from "../../ui/button.tsx";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { useDraft } from "../draft-store.ts";
import { NamePrompt } from "../name-prompt.tsx";
import { Prose, ProseTokens } from "../prose/prose-box.tsx";
import type { ProseOptions } from "../prose/prose-view.ts";
import { SHOW_CHANGE } from "../show-change.ts";
import { OverrideMark } from "../variants/override-mark.tsx";
import { blockIn, editBlock, editBody, labelOf, removeBlock } from "./block-actions.ts";
import styles from "./blocks.module.css";
import { SharedMark } from "./shared-blocks.tsx";

/** In a longer list the blocks start folded, which also spares the page a text box for each. */
const MOST_UNFOLDED = 6;
const EXCERPT_LENGTH = 200;

function Excerpt({ id, onOpen }: { id: string; onOpen: () => void }): ReactElement {
  const text = useDraft(({ draft }) => blockIn(draft?.body, id)?.text.slice(0, EXCERPT_LENGTH).trim());
  return (
    <button type="button" dir="auto" className={styles.excerpt} aria-expanded={false} onClick={onOpen}>
      {text || "No text yet"}
    </button>
  );
}

function groupChoices(id: string, current: string | undefined, onNew: () => void): MenuEntry[] {
  const groups = new Set(runsOf(useDraft.getState().draft?.body.blocks).map(({ group }) => group));
  return [
    ...[...new Set([undefined, ...groups])].map((group) => ({
      label: group ?? "No group",
      checked: group === current,
      onSelect: () => group !== current && editBody((body) => withBlockInGroup(body, id, group)),
    })),
    "separator",
    { label: "New group…", icon: FolderPlus, onSelect: onNew },
  ];
}

/** Reads all of its block but the text, so that typing there renders nothing. */
export const BlockCard = memo(function BlockCard({ id }: { id: string }): ReactElement {
  const {
    label = "",
    enabled = false,
    group,
    shared,
    outlet,
  } = useDraft(useShallow(({ draft }) => ({ ...blockIn(draft?.body, id), text: undefined })));
  const [isOpen, setOpen] = useState(() => {
    const body = useDraft.getState().draft?.body;
    return !blockIn(body, id)?.text || (body?.blocks?.length ?? 0) <= MOST_UNFOLDED;
  });
  const [isNamingGroup, setNamingGroup] = useState(false);
  const card = useRef<HTMLFieldSetElement>(null);
  const options = useMemo(
    (): ProseOptions<PersonaDraft> => ({
      of: useDraft,
      label: "Block text",
      prompt: "What the model is told while this is on",
      read: ({ body }) => blockIn(body, id)?.text,
      write: (text) => editBlock(id, { text }, "text"),
    }),
    [id],
  );
  useEffect(() => {
    const [element, unfold] = [card.current, (): void => setOpen(true)];
    element?.addEventListener(SHOW_CHANGE, unfold);
    return () => element?.removeEventListener(SHOW_CHANGE, unfold);
  }, []);

  function write(): void {
    flushSync(() => setOpen(true));
    card.current?.querySelector<HTMLElement>("[contenteditable]")?.focus();
  }

  const title = labelOf({ label });
  const actions = (): MenuEntry[] => [
    {
      label: isOpen ? "Fold" : "Unfold",
      icon: isOpen ? ChevronsDownUp : ChevronsUpDown,
      onSelect: () => setOpen(!isOpen),
    },
    { label: "Group", icon: FolderInput, items: groupChoices(id, group, () => setNamingGroup(true)) },
    shared
      ? { label: "Stop sharing", icon: Link2Off, onSelect: () => editBlock(id, { shared: undefined }) }
      : {
          label: "Share with other personas",
          icon: Link2,
          onSelect: () => editBlock(id, { shared: crypto.randomUUID() }),
        },
    { label: "Writing help", icon: Sparkles, onSelect: () => askForHelp({ field: blockField(id) }) },
    { label: "Move to a lorebook…", icon: BookUp, onSelect: () => askToMoveBlock(id) },
    "separator",
    { label: "Remove", icon: Trash2, danger: true, onSelect: () => removeBlock(id) },
  ];
  return (
    <fieldset
      ref={card}
      className={styles.block}
      aria-label={title}
      data-field={blockField(id)}
      data-on={enabled}
    >
      <div className={styles.heading}>
        <Switch
          label={<span className="visually-hidden">Send {title}</span>}
          checked={enabled}
          onChange={(isOn) => editBlock(id, { enabled: isOn })}
        />
        <input
          dir="auto"
          className={styles.label}
          aria-label="Block label"
          placeholder="Label"
          value={label}
          onChange={({ target }) => editBlock(id, { label: target.value }, "label")}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
            event.preventDefault();
            write();
          }}
        />
        <OverrideMark field={blockField(id)} label={title} />
        {shared && <SharedMark id={id} shared={shared} />}
        <span className={styles.tokens}>
          <ProseTokens read={options.read} />
        </span>
        <Menu
          align="end"
          items={actions}
          trigger={<IconButton icon={Ellipsis} size="sm" label={`Actions for ${title}`} />}
        />
      </div>
      <div className={styles.text}>
        {isOpen ? <Prose options={options} /> : <Excerpt id={id} onOpen={write} />}
        {outlet && (
          <p className={styles.note}>
            Not part of the text: Lumiverse puts it where a preset has{" "}
            <code>{`{{persona_outlet::${outlet}}}`}</code>.
          </p>
        )}
      </div>
      {isNamingGroup && (
        <NamePrompt
          title="New group"
          action="Create"
          placeholder="Outfits"
          onSubmit={(name) => editBody((body) => withBlockInGroup(body, id, name))}
          onClose={() => setNamingGroup(false)}
        />
      )}
    </fieldset>
  );
});
