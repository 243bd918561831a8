import type { ReactElement } from "react";
import { BringInDialog } from "./bring-in-dialog.tsx";
import { ConnectDialog } from "./connect-dialog.tsx";
import { type ConnectionDialog, useConnection } from "./connections-store.ts";
import { DisconnectDialog } from "./disconnect-dialog.tsx";
import { PlanDialog } from "./plan-dialog.tsx";
import { SettleDialog } from "./settle-dialog.tsx";
import { UndoDialog } from "./undo-dialog.tsx";

export default function ConnectionDialogs({ dialog }: { dialog: ConnectionDialog }): ReactElement | null {
  const connection = useConnection("connection" in dialog ? dialog.connection : undefined);
  if (dialog.kind === "connect") return <ConnectDialog />;
  if (!connection) return null;
  switch (dialog.kind) {
    case "sign-in":
      return <ConnectDialog again={connection} />;
    case "bring-in":
      return <BringInDialog connection={connection} />;
    case "plan":
      return <PlanDialog connection={connection} pulled={dialog.pulled} />;
    case "settle":
      return <SettleDialog connection={connection} persona={dialog.persona} link={dialog.link} />;
    case "undo":
      return <UndoDialog connection={connection} change={dialog.change} />;
    case "disconnect":
      return <DisconnectDialog connection={connection} />;
  }
}
