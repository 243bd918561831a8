import type { ReactElement } from "react";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { PortraitCards, usePortraitsPurpose } from "./portrait-cards.tsx";

export default function PortraitsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog size="lg" title="Portraits" description={usePortraitsPurpose()} footer={done} onClose={onClose}>
      <PortraitCards />
    </Dialog>
  );
}
