import { create } from "zustand";

/** The prompt style chosen for each lens. Try it out sends the one that the preview shows. */
export const usePromptStyles = create<Partial<Record<string, string>>>(() => ({}));
