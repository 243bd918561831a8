import { History } from "lucide-react";
import { type ComponentType, type ReactElement, useState } from "react";
import { useCommand } from "../actions/commands.ts";
import type { DocumentView } from "../documents/document-store.ts";
import { IconButton } from "../ui/button.tsx";

interface HistoryButtonProps {
  of: DocumentView;
  dialog: ComponentType<{ id: string; onClose: () => void }>;
}

export function HistoryButton({ of: useDocument, dialog: HistoryDialog }: HistoryButtonProps): ReactElement {
  const id = useDocument((state) => state.id);
  const [isOpen, setOpen] = useState(false);
  useCommand("history", () => setOpen(true));
  return (
    <>
      <IconButton icon={History} label="Version history" onClick={() => setOpen(true)} />
      {isOpen && id && <HistoryDialog key={id} id={id} onClose={() => setOpen(false)} />}
    </>
  );
}
