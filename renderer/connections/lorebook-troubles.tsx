import type { ReactElement } from "react";
import { Notice } from "../ui/notice.tsx";
import { useConnections } from "./connections-store.ts";
import { TroubleAction } from "./trouble-actions.tsx";

/** Says above a lorebook that an app is not getting its edits, and offers the way on. */
export function LorebookTroubles({ id }: { id: string }): ReactElement {
  const connections = useConnections((state) => state.connections);
  return (
    <>
      {connections.map(({ id: connection, title, troubles }) => {
        const trouble = troubles.find(({ lorebooks }) => lorebooks?.includes(id));
        if (!trouble) return null;
        return (
          <Notice
            key={connection}
            tone="warning"
            action={<TroubleAction connection={connection} trouble={trouble} />}
          >
            {trouble.state === "conflict"
              ? `This lorebook changed here and in ${title}, and waits for your choice.`
              : `This lorebook is gone from ${title}. Nothing was deleted here.`}
          </Notice>
        );
      })}
    </>
  );
}
