import { Plus, X } from "lucide-react";
import { type ReactElement, type ReactNode, useCallback, useState } from "react";
import { create } from "zustand";
import { formatNumber } from "../../shared/library/wording.ts";
import type { FiredEntry, NearMiss } from "../../shared/lorebook/scan-types.ts";
import { invoke } from "../bridge.ts";
import layout from "../layout/workspace.module.css";
import { TokenCount } from "../tokens/token-count.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { TextArea } from "../ui/inputs.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { useSettledValue } from "../ui/use-settled.ts";
import { unfoldEntry } from "./entry-view.ts";
import { useLorebook } from "./lorebook-store.ts";
import styles from "./test-box.module.css";

export const TEST_LABEL = "Latest message";
const A_PAGE = 40;

/** Oldest first. It stays from one lorebook to the next, and is never saved. */
const useChat = create(() => [{ key: "latest", text: "" }]);
type Chat = ReturnType<typeof useChat.getState>;
const setChat = (chat: Chat): void => useChat.setState(chat, true);

function Messages(): ReactElement {
  const chat = useChat();
  return (
    <div className={styles.messages}>
      <Button
        size="sm"
        variant="ghost"
        icon={Plus}
        onClick={() => setChat([{ key: crypto.randomUUID(), text: "" }, ...chat])}
      >
        Add an earlier message
      </Button>
      {chat.map(({ key, text }, at) => {
        const back = chat.length - 1 - at;
        const label = back ? `Message ${back} before the latest` : TEST_LABEL;
        return (
          <div key={key} className={styles.message}>
            <TextArea
              rows={back ? 1 : 3}
              aria-label={label}
              placeholder={back ? label : "Type a message to see which entries it fires"}
              value={text}
              onChange={(typed) => setChat(chat.with(at, { key, text: typed }))}
            />
            {back > 0 && (
              <IconButton
                icon={X}
                size="sm"
                label="Remove this message"
                onClick={() => setChat(chat.toSpliced(at, 1))}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}

/** A right-to-left key keeps its own punctuation in order inside an English sentence. */
function withIsolatedQuotes(sentence: string): ReactNode[] {
  return sentence
    .split(/(?<=“)([^“”]+)(?=”)/)
    .map((part, at) => (at % 2 ? <bdi key={String(at)}>{part}</bdi> : part));
}

interface VerdictsProps {
  label: string;
  verdicts: (NearMiss | FiredEntry)[];
  aside?: ReactElement;
}

function Verdicts({ label, verdicts, aside }: VerdictsProps): ReactElement {
  const [shown, setShown] = useState(A_PAGE);
  return (
    <section aria-label={label} className={styles.verdicts}>
      <header>
        <h3>
          {label} · {formatNumber(verdicts.length)}
        </h3>
        {aside}
      </header>
      <ul>
        {verdicts.slice(0, shown).map((verdict) => (
          <li key={verdict.id}>
            <button
              type="button"
              data-fires={"notes" in verdict}
              onClick={() => unfoldEntry(verdict.id, "point")}
            >
              <strong>
                <bdi>{verdict.title}</bdi>
                {"chance" in verdict && <Badge tone="warning">By chance</Badge>}
              </strong>
              {withIsolatedQuotes([verdict.reason, ...("notes" in verdict ? verdict.notes : [])].join(" "))}
            </button>
          </li>
        ))}
      </ul>
      {verdicts.length > shown && (
        <Button size="sm" onClick={() => setShown(shown + A_PAGE)}>
          Show more
        </Button>
      )}
    </section>
  );
}

export function TestBox({ id }: { id: string }): ReactElement {
  const chat = useSettledValue(useChat());
  // Main scans the saved lorebook, which spares sending it thousands of entries. It gets the draft only if saving fails.
  const revision = useLorebook(({ stored }) => stored?.revision);
  const draft = useSettledValue(
    useLorebook((state) => (state.saveError && state.id === id && state.draft) || undefined),
  );
  const { value, error } = useAnswer(
    useCallback(async () => {
      const messages = chat.map(({ text }) => text);
      if (!revision || !messages.some((text) => text.trim())) return undefined;
      return { id, ...(await invoke("lorebook.test", { id, draft, messages })) };
    }, [id, chat, draft, revision]),
  );
  const scan = value?.id === id ? value : undefined;
  return (
    <section aria-label="Test" className={layout.side}>
      <div className={styles.box}>
        <h2>Test a message</h2>
        <Messages />
        {error && <Notice tone="danger">{error}</Notice>}
        <p role="status" className={scan?.fired.length === 0 ? styles.note : "visually-hidden"}>
          {scan && (scan.fired.length ? `${scan.fired.length} fired.` : "No entry fires.")}
        </p>
        {scan?.fired[0] && (
          <Verdicts
            label="Fired"
            verdicts={scan.fired}
            aside={<TokenCount text={scan.fired.map(({ text }) => text).join("\n")} />}
          />
        )}
        {scan?.near[0] && <Verdicts label="Nearly fired" verdicts={scan.near} />}
        <p className={styles.note}>
          What this lorebook leaves to the app is as in a fresh SillyTavern. Nothing is rolled.
        </p>
      </div>
    </section>
  );
}
