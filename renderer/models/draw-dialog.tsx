import { Brush, Download, Square, Trash2 } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { type BoardRole, loadedFiles } from "../../shared/board/board.ts";
import { drawingUrl } from "../../shared/ipc/asset-urls.ts";
import { countOf } from "../../shared/library/wording.ts";
import { type ModelChoice, referenceLimitOf } from "../../shared/llm/providers.ts";
import { useBoard } from "../board/board-store.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { setPortrait } from "../editor/portrait/portrait-actions.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, TextArea } from "../ui/inputs.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import styles from "./draw-dialog.module.css";
import { changeEasel, discardDrawing, draw, loadDrawings, useEasel } from "./draw-store.ts";
import { stopJob } from "./models-store.ts";

interface DrawDialogProps {
  id: string;
  model: ModelChoice;
  onClose: () => void;
}

function referenceHint({ appearance, vibe }: Record<BoardRole, number>, model: ModelChoice): string {
  const limit = referenceLimitOf(model);
  if (appearance > limit) return `${model.model} takes at most ${limit} of the ${appearance} pictures.`;
  if (appearance > 0) return `Sends ${countOf(appearance, "picture")}. Vibe pictures are never sent.`;
  return vibe > 0
    ? "This board has only vibe pictures, which give a mood and never a look. Add one under Appearance."
    : "There are no appearance pictures yet.";
}

export function DrawDialog({ id, model, onClose }: DrawDialogProps): ReactElement {
  const { prompt, personaReference, job, error, drawings, shown } = useEasel(id);
  const name = useDraft((state) => state.draft?.body.name.trim()) || "this persona";
  const board = useBoard((state) => state.board);
  const picturesOf = (role: BoardRole): number =>
    board ? loadedFiles(board).filter((file) => file.role === role).length : 0;
  const counts = { appearance: picturesOf("appearance"), vibe: picturesOf("vibe") };
  const usesReferences = counts.appearance > 0 && (personaReference ?? true);
  const [doomed, setDoomed] = useState<string>();
  useEffect(() => void attempt(() => loadDrawings(id)), [id]);

  async function makePortrait(path: string): Promise<void> {
    const ref = await invoke("drawing.keep", { path });
    setPortrait({ role: "portrait", ref, mime: "image/png" });
    toast("The drawing is now the portrait.");
    onClose();
  }

  async function save(path: string): Promise<void> {
    if (await invoke("drawing.save", { path, name })) toast("Saved the drawing.");
  }

  return (
    <Dialog
      title={`Draw ${name}`}
      description={`${model.model} gets the written appearance and your request.`}
      size="lg"
      onClose={onClose}
      footer={
        shown && (
          <>
            <Button
              icon={Trash2}
              variant={doomed === shown.path ? "danger" : "ghost"}
              onBlur={() => setDoomed(undefined)}
              // The second half of a double click is no confirmation.
              onClick={({ detail }) =>
                doomed === shown.path && detail < 2
                  ? attempt(() => discardDrawing(id, shown.path))
                  : setDoomed(shown.path)
              }
            >
              {doomed === shown.path ? "Delete for good" : "Delete…"}
            </Button>
            <Button icon={Download} onClick={() => attempt(() => save(shown.path))}>
              Save as…
            </Button>
            <Button variant="primary" onClick={() => attempt(() => makePortrait(shown.path))}>
              Use as portrait
            </Button>
          </>
        )
      }
    >
      <div className={styles.columns}>
        <div className={styles.controls}>
          <Field label="What to draw">
            <TextArea rows={3} value={prompt} onChange={(value) => changeEasel(id, { prompt: value })} />
          </Field>
          <Checkbox
            label="Use the appearance references"
            hint={referenceHint(counts, model)}
            checked={usesReferences}
            disabled={counts.appearance === 0}
            onChange={(value) => changeEasel(id, { personaReference: value })}
          />
          <Button
            variant={shown || job ? "secondary" : "primary"}
            icon={job ? Square : Brush}
            actsOnce
            onClick={() => (job ? stopJob(job) : draw(id, usesReferences))}
          >
            {job ? "Stop" : shown ? "Draw another" : "Draw"}
          </Button>
          {error && <Notice tone="danger">{error}</Notice>}
          {shown?.warning && <Notice tone="warning">{shown.warning}</Notice>}
          <div className={styles.earlier}>
            {drawings.length > 1 &&
              drawings.map((drawing, index) => (
                <button
                  key={drawing.path}
                  type="button"
                  aria-pressed={drawing === shown}
                  onClick={() => changeEasel(id, { shown: drawing })}
                >
                  <img src={drawingUrl(drawing.path)} alt={`Drawing ${index + 1}`} />
                </button>
              ))}
          </div>
        </div>
        <div className={styles.canvas} role="status">
          {job && (
            <>
              <Spinner size={22} />
              Drawing. This can take a minute.
            </>
          )}
          {!job &&
            (shown ? (
              <img src={drawingUrl(shown.path)} alt={`A drawing of ${name}`} />
            ) : (
              "The drawing appears here."
            ))}
        </div>
      </div>
    </Dialog>
  );
}
