export type Rgb = readonly [number, number, number];
export type Theme = "light" | "dark";

/** A little above AA's 4.5, so that rounding and hover tints cannot take it below. */
const MIN_CONTRAST = 4.7;
/** The share of accent in `--accent-soft`, on which accent text also stands. */
const SOFT_TINT = 0.11;

/** Each theme's hardest surface in tokens.css. */
const SURFACES: Record<Theme, Rgb> = { light: [234, 232, 229], dark: [46, 46, 50] };
const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: 0 | 1 | 2): number => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

function luminance([red, green, blue]: Rgb): number {
  const linear = (value: number): number =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

export function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function brightest(color: Rgb): Rgb {
  const peak = Math.max(...color);
  return peak ? mix(BLACK, color, 255 / peak) : color;
}

/** The colour itself if it reads well in this theme, else its nearest shade or tint that does. */
export function readableAccent(color: Rgb, theme: Theme): Rgb {
  const surface = SURFACES[theme];
  // White washes a colour out, so it is added only once the colour is as bright as it gets.
  const path = theme === "light" ? [BLACK] : [brightest(color), WHITE];
  let from = color;
  for (const to of path) {
    for (let share = 0; share < 1; share += 0.02) {
      const accent = mix(from, to, share);
      if (contrast(accent, mix(surface, accent, SOFT_TINT)) >= MIN_CONTRAST) return accent;
    }
    from = to;
  }
  return from;
}

export function toHex(color: Rgb): string {
  return `#${color.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
