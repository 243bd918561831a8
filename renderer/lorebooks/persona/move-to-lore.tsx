import type { ReactElement } from "react";
import { create } from "zustand";
import { useCommand } from "../../actions/commands.ts";
import { unlessInDialog } from "../../actions/unless-in-dialog.ts";
import { usePassage } from "../../editor/prose/passage.ts";
import { onDemand } from "../../ui/on-demand.tsx";
import { toast } from "../../ui/toast.ts";
import type { Moving } from "./move-dialog.tsx";
import styles from "./move-to-lore.module.css";

const MoveDialog = onDemand(() => import("./move-dialog.tsx"));

const useMoving = create<{ moving?: Moving }>(() => ({}));

export function askToMoveBlock(block: string): void {
  useMoving.setState({ moving: { block } });
}

function askToMovePassage(): void {
  const { passage } = usePassage.getState();
  if (passage?.parts()[1].trim())
    useMoving.setState({ moving: { field: passage.field, parts: passage.parts() } });
  else toast("Select a passage in the text, a section or a block first.", { tone: "info" });
}

/** Shows only while a passage is selected. */
export function MovePassageButton(): ReactElement | null {
  if (!usePassage(({ passage }) => passage !== undefined)) return null;
  return (
    <button type="button" className={styles.move} onClick={askToMovePassage}>
      Move to a lorebook…
    </button>
  );
}

export function MoveToLore(): ReactElement | undefined {
  const { moving } = useMoving();
  useCommand("move-to-lore", unlessInDialog(askToMovePassage));
  return moving && <MoveDialog moving={moving} onClose={() => useMoving.setState({ moving: undefined })} />;
}
