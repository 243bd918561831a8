import type { ReactElement } from "react";
import { attempt } from "../ui/toast.ts";
import { Switch } from "../ui/toggles.tsx";
import { useConnections } from "./connections-store.ts";
import { setAutomatic } from "./sync-actions.ts";

export function AutomaticSwitch(): ReactElement {
  const isAutomatic = useConnections((state) => state.isAutomatic);
  return (
    <Switch
      label="Keep in step by itself"
      hint="While the studio is open, for each connection that has had its first sync."
      checked={isAutomatic}
      onChange={(isOn) => attempt(() => setAutomatic(isOn))}
    />
  );
}
