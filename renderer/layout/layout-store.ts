import { create } from "zustand";

export type SettingsSection = "general" | "library" | "connections" | "board" | "models";

export interface Layout {
  /** What stands beside the sidebar; the gallery takes its room too. Opening a persona always comes back to `personas`. */
  place: "personas" | "lorebooks" | "connections" | "gallery";
  tab: "persona" | "board" | "lore" | "apps";
  /** What the pane beside the editor holds. */
  pane: "preview" | "try-out" | "write";
  isPaneOpen: boolean;
  /** Null while the settings are closed. */
  settingsSection: SettingsSection | null;
}

export const useLayout = create<Layout>(() => ({
  place: "personas",
  tab: "persona",
  pane: "preview",
  isPaneOpen: true,
  settingsSection: null,
}));

export function showPlace(place: Layout["place"]): void {
  useLayout.setState({ place });
}

export function showTab(tab: Layout["tab"]): void {
  useLayout.setState({ place: "personas", tab });
}

export function showPane(pane: Layout["pane"]): void {
  useLayout.setState({ place: "personas", tab: "persona", pane, isPaneOpen: true });
}

export function togglePane(): void {
  useLayout.setState(({ tab, isPaneOpen }) => ({
    tab: "persona",
    isPaneOpen: tab !== "persona" || !isPaneOpen,
  }));
}

export function openSettings(section: SettingsSection = "general"): void {
  useLayout.setState({ settingsSection: section });
}
