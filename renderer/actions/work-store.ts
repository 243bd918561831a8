import { create } from "zustand";
import { onEvent } from "../bridge.ts";

/** The long work that main is doing, in words. */
export const useWork = create<string[]>(() => []);

onEvent("app.work", (labels) => useWork.setState(labels, true));
