import type { ReactElement } from "react";
import { useCommand } from "../actions/commands.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { showPane, showTab, useLayout } from "./layout-store.ts";

function BackToShelf(): null {
  useCommand("show-persona", () => showTab("persona"));
  return null;
}

function Tabs(): ReactElement {
  useCommand("show-board", () => showTab("board"));
  useCommand("show-lore", () => showTab("lore"));
  useCommand("show-apps", () => showTab("apps"));
  useCommand("show-preview", () => showPane("preview"));
  useCommand("try-out", () => showPane("try-out"));
  return <BackToShelf />;
}

/** These lead to the open persona from any page. */
export function TabCommands(): ReactElement | null {
  const isOpen = useShelf(({ openId }) => openId !== null);
  const isElsewhere = useLayout(({ place }) => place !== "personas");
  if (isOpen) return <Tabs />;
  return isElsewhere ? <BackToShelf /> : null;
}
