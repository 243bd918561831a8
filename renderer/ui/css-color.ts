import { once } from "es-toolkit";
import type { Rgb } from "./accent.ts";

const pixel = once(() => new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));

/** Any colour that CSS knows, or a hex code without its `#`. */
export function parseColor(text = ""): Rgb | undefined {
  const color = [text.trim(), `#${text.trim()}`].find((candidate) => CSS.supports("color", candidate));
  const context = color && pixel();
  if (!context) return undefined;
  context.reset();
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha ? [red, green, blue] : undefined;
}
