import { Crop, FolderOpen, ImagePlus, Images, Trash2 } from "lucide-react";
import { type DragEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { thumbnailUrl } from "../../../shared/ipc/asset-urls.ts";
import { everyPortrait } from "../../../shared/persona/portrait-list.ts";
import { isMature } from "../../../shared/persona/rating.ts";
import { useShelf } from "../../shelf/shelf-store.ts";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { Portrait } from "../../ui/portrait.tsx";
import { attempt } from "../../ui/toast.ts";
import { useDraft } from "../draft-store.ts";
import { usePersonaState } from "../per-persona.tsx";
import { useField } from "../use-field.ts";
import { OverrideMark } from "../variants/override-mark.tsx";
import { pickPortrait, portraitFromFile, setPortrait } from "./portrait-actions.ts";
import styles from "./portrait-well.module.css";

const CropDialog = onDemand(() => import("./crop-dialog.tsx"));
const PortraitsDialog = onDemand(() => import("./portraits-dialog.tsx"));
const EDGE = 512;

/** The portrait, which takes a dropped picture, or a pasted one while it has the focus or the pointer. */
export function PortraitWell(): ReactElement {
  const portrait = useField("media.portrait");
  const crop = useDraft(({ draft }) => draft?.crop);
  const blursMature = useShelf((shelf) => shelf.blurMature);
  const isBlurred = useDraft(({ draft }) => blursMature && draft !== null && isMature(draft.body));
  const [isCropping, setCropping] = usePersonaState(false);
  const count = useDraft(({ whole }) => (whole ? everyPortrait(whole).length : 0));
  const [isChoosing, setChoosing] = usePersonaState(false);
  const [isDropTarget, setDropTarget] = useState(false);
  const well = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    // Chromium sends a paste to wherever the selection last was, rather than to a focused button.
    function onPaste(event: ClipboardEvent): void {
      const [file] = event.clipboardData?.files ?? [];
      if (!file || !well.current?.matches(":focus, :hover, [aria-expanded=true]")) return;
      event.preventDefault();
      event.stopPropagation();
      void attempt(() => portraitFromFile(file));
    }
    window.addEventListener("paste", onPaste, true);
    return () => window.removeEventListener("paste", onPaste, true);
  }, []);

  function onDrop(event: DragEvent): void {
    setDropTarget(false);
    const [file, ...others] = event.dataTransfer.files;
    // Anything but one picture is an import, wherever it lands.
    if (!file?.type.startsWith("image/") || others.length) return;
    event.preventDefault();
    void attempt(() => portraitFromFile(file));
  }

  const actions: MenuEntry[] = [
    {
      label: "Choose a picture…",
      icon: FolderOpen,
      hint: "or drop, or paste",
      onSelect: () => attempt(pickPortrait),
    },
    !!portrait && { label: "Crop…", icon: Crop, onSelect: () => setCropping(true) },
    count > 0 && {
      label: count > 1 ? "All portraits…" : "Keep several…",
      icon: Images,
      onSelect: () => setChoosing(true),
    },
    !!portrait && {
      label: count > 1 ? "Use none" : "Remove",
      icon: Trash2,
      onSelect: () => setPortrait(undefined),
    },
  ];
  const trigger = (
    <button
      ref={well}
      type="button"
      className={styles.well}
      aria-label={portrait ? "Change the portrait" : "Add a portrait"}
      data-field="media.portrait"
      data-drop-target={isDropTarget}
      onDragEnter={() => setDropTarget(true)}
      onDragLeave={() => setDropTarget(false)}
      onDragOver={(event) => event.preventDefault()}
      onDrop={onDrop}
    >
      {portrait ? (
        <Portrait
          name=""
          src={thumbnailUrl(portrait.ref, { edge: EDGE, crop })}
          aspect={2 / 3}
          blurred={isBlurred}
          className={styles.picture}
        />
      ) : (
        <span className={styles.empty}>
          <ImagePlus size={20} aria-hidden />
          Add a portrait
        </span>
      )}
    </button>
  );
  return (
    <div className={styles.frame}>
      <Menu trigger={trigger} items={actions} />
      <OverrideMark path="media.portrait" />
      {count > 1 && (
        <button
          type="button"
          className={styles.count}
          aria-label={`Choose among ${count} portraits`}
          title="All portraits"
          onClick={() => setChoosing(true)}
        >
          <Images size={12} aria-hidden /> {count}
        </button>
      )}

      {isChoosing && <PortraitsDialog onClose={() => setChoosing(false)} />}
      {isCropping && portrait && (
        <CropDialog hash={portrait.ref} crop={crop} onClose={() => setCropping(false)} />
      )}
    </div>
  );
}
