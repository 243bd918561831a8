import { Redo2, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { undoOrder } from "../documents/undo-order.ts";
import { IconButton } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";

export function UndoButtons(): ReactElement {
  const canUndo = undoOrder.useState((state) => state.canUndo);
  const canRedo = undoOrder.useState((state) => state.canRedo);
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        disabled={!canUndo}
        onClick={() => attempt(() => undoOrder.undo())}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        disabled={!canRedo}
        onClick={() => attempt(() => undoOrder.redo())}
      />
    </>
  );
}
