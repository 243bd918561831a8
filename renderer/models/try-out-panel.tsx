import { MessagesSquare } from "lucide-react";
import type { ReactElement } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ChatBar } from "./chat-bar.tsx";
import { ChatLog } from "./chat-log.tsx";
import { Composer } from "./composer.tsx";
import { useModelSetup } from "./models-store.ts";

export default function TryOutPanel(): ReactElement | null {
  const id = useDraft((state) => state.id);
  const setup = useModelSetup();
  if (!id || !setup) return null;
  if (!setup.chat) {
    return (
      <EmptyState
        icon={MessagesSquare}
        title="Hear how it plays"
        actions={<Button onClick={() => openSettings("models")}>Set up a model</Button>}
      >
        Chat as this persona, or let a model play it. Use a provider or a server on your own computer; nothing
        is sent until you ask.
      </EmptyState>
    );
  }
  return (
    <>
      <ChatBar id={id} />
      <ChatLog id={id} />
      <Composer id={id} model={setup.chat.model} />
    </>
  );
}
