const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** A label such as `Appearance:`, a macro or a tag. These are English in any language. */
const MARKUP = /^\s*[a-z]+: |\{\{[^{}]*\}\}|<\/?[a-z_][^<>\n]{0,80}>/gi;

/** By most of its words. The first letter will not do, as a line often starts with the name put in for `{{user}}`. */
export function directionOf(line: string): "ltr" | "rtl" | "auto" {
  if (!RIGHT_TO_LEFT.test(line)) return "auto";
  const words = line.replace(MARKUP, " ").match(/[\p{L}\p{M}]+/gu) ?? [];
  const lead = 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length - words.length;
  if (lead === 0) return "auto";
  return lead > 0 ? "rtl" : "ltr";
}
