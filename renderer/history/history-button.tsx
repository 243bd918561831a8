import { History } from "lucide-react";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useCommand } from "../actions/commands.ts";
import { useDraft } from "../editor/draft-store.ts";
import { IconButton } from "../ui/button.tsx";

const HistoryDialog = lazy(() => import("./history-dialog.tsx"));

export function HistoryButton(): ReactElement {
  const id = useDraft((state) => state.id);
  const [isOpen, setOpen] = useState(false);
  useCommand("history", () => setOpen(true));
  return (
    <>
      <IconButton icon={History} label="Version history" onClick={() => setOpen(true)} />
      <Suspense>{isOpen && id && <HistoryDialog key={id} id={id} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
