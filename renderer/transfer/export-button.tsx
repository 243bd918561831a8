import { Share } from "lucide-react";
import type { ReactElement } from "react";
import { useShelf } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import { openExport } from "./actions.ts";

export function ExportButton(): ReactElement {
  const id = useShelf((shelf) => shelf.openId);
  return (
    <Button variant="primary" icon={Share} onClick={() => attempt(() => openExport(id ? [id] : []))}>
      Export
    </Button>
  );
}
