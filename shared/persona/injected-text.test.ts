import { expect, test } from "vitest";
import { injectedText, withoutCompiledSections } from "./injected-text.ts";

const sections = { history: "Past.", appearance: "Looks.", quirks: " " };
const COMPILED = "Appearance: Looks.\n\nHistory: Past.";

test("the text comes first, then the filled sections in their fixed order, and never the brief", () => {
  const body = {
    name: "Ada",
    brief: "Mine.",
    content: "Text.",
    sections,
    sectionOrder: ["history", "appearance"],
  };
  expect(injectedText({ body })).toBe(`Text.\n\n${COMPILED}`);
});

test("sections that the text already ends with are sent once", () => {
  expect(injectedText({ body: { name: "Ada", content: `Text.\n\n${COMPILED}\n`, sections } })).toBe(
    `Text.\n\n${COMPILED}`,
  );
  expect(withoutCompiledSections(COMPILED, sections)).toBe("");
  expect(withoutCompiledSections(`Her ${COMPILED}`, sections)).toBe(`Her ${COMPILED}`);
});

test("content-only silences the sections, unless there is no text", () => {
  const draft = (content) => ({ body: { name: "Ada", content, sections }, textMode: "content-only" });
  expect(injectedText(draft("Text."))).toBe("Text.");
  expect(injectedText(draft(""))).toBe(COMPILED);
});
