import { Brush } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { Button } from "../ui/button.tsx";
import { BoardCard } from "./board-card.tsx";
import { DrawDialog } from "./draw-dialog.tsx";
import { useModelSetup } from "./models-store.ts";

export function DrawPersona(): ReactElement | null {
  const id = useDraft((state) => state.id);
  const setup = useModelSetup();
  const [isOpen, setOpen] = useState(false);
  if (!id || !setup) return null;
  return (
    <BoardCard
      title="Draw this persona"
      purpose="A new picture from the appearance references, which can become the portrait."
      action={
        setup.drawing ? (
          <Button icon={Brush} onClick={() => setOpen(true)}>
            Draw…
          </Button>
        ) : (
          <Button onClick={() => openSettings("models")}>Set up an image model</Button>
        )
      }
    >
      {isOpen && setup.drawing && <DrawDialog id={id} model={setup.drawing} onClose={() => setOpen(false)} />}
    </BoardCard>
  );
}
