import { Eraser, SlidersHorizontal } from "lucide-react";
import type { ReactElement } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { IconButton } from "../ui/button.tsx";
import { Field, TextArea, TextInput } from "../ui/inputs.tsx";
import { Popover } from "../ui/popover.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { Switch } from "../ui/toggles.tsx";
import styles from "./chat.module.css";
import { changeChat, clearChat, useChat } from "./chat-store.ts";

export function ChatBar({ id }: { id: string }): ReactElement {
  const { playedBy, partner, context, withBoard, exchanges } = useChat(id);
  const hasBoard = useDraft((state) => Boolean(state.stored?.imagesDir));
  return (
    <div className={styles.bar}>
      <Segmented
        label="Who plays the persona"
        className={styles.casting}
        value={playedBy}
        options={[
          { value: "user", label: "I play" },
          { value: "model", label: "Model plays" },
        ]}
        onChange={(value) => changeChat(id, { playedBy: value })}
      />
      <Popover
        label="Scene"
        align="end"
        trigger={<IconButton icon={SlidersHorizontal} label="Set the scene" />}
      >
        <div className={styles.scene}>
          <Field label="Other character" hint="The name that {{char}} becomes.">
            <TextInput value={partner} onChange={(value) => changeChat(id, { partner: value })} />
          </Field>
          <Field label="Scene">
            <TextArea
              placeholder="Where they are, and what is going on"
              value={context}
              onChange={(value) => changeChat(id, { context: value })}
            />
          </Field>
          {hasBoard && (
            <Switch
              label="Send the image board"
              checked={withBoard}
              onChange={(value) => changeChat(id, { withBoard: value })}
            />
          )}
        </div>
      </Popover>
      <IconButton
        icon={Eraser}
        label="Clear the chat"
        disabled={exchanges[playedBy].length === 0}
        onClick={() => clearChat(id)}
      />
    </div>
  );
}
