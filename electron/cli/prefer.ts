import { Option } from "commander";

export const SIDE_OF = { studio: "ours", app: "theirs" } as const;

export interface PreferFlag {
  prefer?: keyof typeof SIDE_OF;
}

export function preferOption(): Option {
  return new Option("--prefer <side>", "who wins where both changed the same thing").choices(
    Object.keys(SIDE_OF),
  );
}
