/** The parts of SillyTavern that the extension uses. */
import { STATE_KEY, type TabState, tabState } from "./protocol/messages.ts";
import type { PowerUser, Settings } from "./protocol/personas.ts";

type Listener = (...details: never[]) => unknown;
type Factory = { fromProps(props: object): unknown };

interface Context {
  powerUserSettings: PowerUser;
  extensionSettings: Record<string, unknown>;
  eventSource: Record<"on" | "makeFirst" | "removeListener", (event: string, listener: Listener) => void>;
  eventTypes: Record<
    | "APP_READY"
    | "GENERATION_STARTED"
    | "GENERATION_AFTER_COMMANDS"
    | `PERSONA_${"UPDATED" | "RENAMED" | "DELETED"}`,
    string
  >;
  uuidv4(): string;
  getThumbnailUrl(kind: "persona", key: string): string;
  updateWorldInfoList(): Promise<void>;
  reloadWorldInfoEditor(name: string): void;
  callGenericPopup(content: HTMLElement, type: number, value: string, options: object): Promise<unknown>;
  POPUP_TYPE: { TEXT: number };
  SlashCommandParser: { addCommandObject(command: unknown): void };
  SlashCommand: Factory;
  SlashCommandArgument: Factory;
  SlashCommandNamedArgument: Factory;
  SlashCommandEnumValue: new (value: string, description?: string) => unknown;
}

const page = globalThis as unknown as {
  SillyTavern: { getContext(): Context };
  toastr: Record<"success" | "warning", (text: string, title: string, options: object) => void>;
};

/** SillyTavern's own modules, which the page has loaded already. */
const load = <Module>(path: string): Promise<Module> => import(/* @vite-ignore */ path);

export const context = page.SillyTavern.getContext();

export const script = await load<{
  saveSettings(): Promise<void>;
  setUserName(name: string, options: { toastPersonaNameChange: boolean }): void;
}>("/script.js");

export const personas = await load<{
  user_avatar: string;
  getUserAvatar(key: string): string;
  getUserAvatars(redraws: boolean): Promise<unknown>;
  setPersonaDescription(): void;
}>("/scripts/personas.js");

export const { worldInfoCache } = await load<{ worldInfoCache: Map<string, unknown> }>(
  "/scripts/world-info.js",
);

/** Saved with the rest of the settings. */
export const state: TabState = tabState.safeParse(context.extensionSettings[STATE_KEY]).data ?? {
  receipts: {},
};
context.extensionSettings[STATE_KEY] = state;

export function settings(): Settings {
  return { inUse: personas.user_avatar, powerUser: context.powerUserSettings, state };
}

export function tell(kind: "success" | "warning", text: string): void {
  page.toastr[kind](text, "", { escapeHtml: true });
}
