import { Option } from "commander";

/** A chat for lorebooks to be scanned against. */
export function chatOption(flag = "--message"): Option {
  return new Option(`${flag} <text>`, "your latest message; repeat it for a chat, oldest first").argParser(
    (text, earlier: string[] = []) => [...earlier, text],
  );
}
