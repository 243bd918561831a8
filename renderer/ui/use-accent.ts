import { useLayoutEffect } from "react";
import { readableAccent, toHex } from "./accent.ts";
import { parseColor } from "./css-color.ts";

/** Tints the whole window, dialogs included. Anything that is not a colour gives the studio's own. */
export function useAccent(signatureColor: string | undefined): void {
  useLayoutEffect(() => {
    const color = parseColor(signatureColor);
    for (const theme of ["light", "dark"] as const) {
      const accent = color ? toHex(readableAccent(color, theme)) : null;
      document.documentElement.style.setProperty(`--persona-accent-${theme}`, accent);
    }
  }, [signatureColor]);
}
