import { History, ScanText, Square } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { create } from "zustand";
import { loadedFiles } from "../../shared/board/board.ts";
import type { DescriptionState } from "../../shared/ipc/models.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { BoardDescription as Written } from "../../shared/llm/chat.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { isBuilding, useBoard } from "../board/board-store.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { Button } from "../ui/button.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { onWindowFocus } from "../ui/window-focus.ts";
import { AdoptAppearance } from "./adopt-appearance.tsx";
import { BoardCard } from "./board-card.tsx";
import styles from "./board-cards.module.css";
import { EarlierDescriptions, writerOf } from "./earlier-descriptions.tsx";
import { stopJob, useModelSetup } from "./models-store.ts";

/** Jobs by board hash. A description takes a while, so the wait outlives a visit to another tab or persona. */
const useWaiting = create<Record<string, string | undefined>>(() => ({}));

export function BoardDescription(): ReactElement | null {
  const id = useDraft((state) => state.id);
  const board = useBoard((state) => state.board);
  if (!id || !board || isBuilding(board) || loadedFiles(board).length === 0) return null;
  return <Description key={`${id} ${board.hash}`} id={id} hash={board.hash} />;
}

function Description({ id, hash }: { id: string; hash: string }): ReactElement {
  const setup = useModelSetup();
  const [{ description, error: failed }, setState] = useState<DescriptionState>({});
  const job = useWaiting((waiting) => waiting[hash]);
  const [all, setAll] = useState<Written[]>([]);
  const [refusal, setRefusal] = useState<string>();
  const [dialog, setDialog] = useState<"adopt" | "earlier">();
  const close = (): void => setDialog(undefined);

  const error = refusal ?? failed;

  useEffect(() => {
    if (job) return;
    const read = (): void =>
      void invoke("description.read", { id })
        .then(setState)
        .then(() => invoke("description.list", { id }))
        .then(setAll, (failure) => setState({ error: messageOf(failure) }));
    read();
    // It may have been described on the command line meanwhile.
    return onWindowFocus(read);
  }, [id, job]);

  async function describe(): Promise<void> {
    setRefusal(undefined);
    const started = crypto.randomUUID();
    useWaiting.setState({ [hash]: started });
    await invoke("description.write", { job: started, id }).then(setState, (failure) =>
      setRefusal(messageOf(failure)),
    );
    useWaiting.setState({ [hash]: undefined });
  }

  async function choose({ model, createdAt }: Written): Promise<void> {
    setState(await invoke("description.choose", { id, model, createdAt }));
    setAll(await invoke("description.list", { id }));
    setRefusal(undefined);
    close();
  }

  const label = error ? "Try again" : description ? "Describe again" : "Describe the board";
  return (
    <BoardCard
      title="The board in words"
      purpose={
        description
          ? `Written by ${writerOf(description)}. Models that cannot see get this in place of the pictures.`
          : "A short description, for models that cannot see and as a start for Appearance."
      }
      action={
        setup?.chat ? (
          <Button icon={job ? Square : ScanText} actsOnce onClick={() => (job ? stopJob(job) : describe())}>
            {job ? "Stop" : label}
          </Button>
        ) : (
          <Button onClick={() => openSettings("models")}>Set up a model</Button>
        )
      }
    >
      {job && (
        <p role="status" className={styles.waiting}>
          <Spinner /> Describing the board…
        </p>
      )}
      {error && !job && (
        <Notice tone="danger" title={description ? "No new description" : "Description unavailable"}>
          {error}
        </Notice>
      )}
      {description?.picturesLeftOut && (
        <Notice>
          Written without {countOf(description.picturesLeftOut, "picture")}, for which the model's context had
          no room.
        </Notice>
      )}
      {description?.isOutdated && (
        <Notice tone="warning" title="Out of date">
          The board has changed since this was written. It stays in use until you describe the board again.
        </Notice>
      )}
      {description && (
        <div className={styles.roles}>
          <div className={styles.role}>
            <h3>Appearance</h3>
            <p dir="auto">{description.appearance || "Unspecified: there are no appearance pictures."}</p>
            {description.appearance && (
              <Button size="sm" className={styles.start} onClick={() => setDialog("adopt")}>
                Use as Appearance…
              </Button>
            )}
          </div>
          <div className={styles.role}>
            <h3>Vibe</h3>
            <p dir="auto">{description.vibe || "Unspecified: there are no vibe pictures."}</p>
          </div>
        </div>
      )}
      {all.length > 1 && (
        <Button
          size="sm"
          variant="ghost"
          icon={History}
          className={styles.start}
          onClick={() => setDialog("earlier")}
        >
          All {all.length} descriptions…
        </Button>
      )}
      {dialog === "earlier" && (
        <EarlierDescriptions all={all} inUse={description} onChoose={choose} onClose={close} />
      )}
      {dialog === "adopt" && description && <AdoptAppearance text={description.appearance} onClose={close} />}
    </BoardCard>
  );
}
