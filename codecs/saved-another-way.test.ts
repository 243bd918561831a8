import { readFileSync } from "node:fs";
import { mapKeys, mapValues } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { readPersonaFile } from "./read/read.ts";
import { READABLE, sample } from "./testing/samples.ts";

const bodies = (name, text) =>
  readPersonaFile({ name, bytes: Buffer.from(text) })
    .rows.map(({ draft }) => draft.body)
    .sort((one, other) => one.name.localeCompare(other.name));

/** Applies `change` to every value, innermost first. */
const deeply = (change) => (text) => JSON.stringify(JSON.parse(text, (_key, value) => change(value)));
const onObjects = (change) => deeply((value) => (value?.constructor === Object ? change(value) : value));
const pretty = (text) => JSON.stringify(JSON.parse(text), null, "\t");

const JSON_WAYS = {
  "a byte-order mark": (text) => `\uFEFF${text}`,
  CRLF: (text) => pretty(text).replaceAll("\n", "\r\n"),
  "lone CRs": (text) => pretty(text).replaceAll("\n", "\r"),
  "blank lines around it": (text) => `\n\n${text}\n\n`,
  "ASCII escapes": (text) =>
    text.replace(/[^\0-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`),
  "reversed keys": onObjects((object) => Object.fromEntries(Object.entries(object).reverse())),
  "capital keys": onObjects((object) =>
    mapKeys(object, (_value, key) => (/^\w+$/.test(key) ? key.toUpperCase() : key)),
  ),
  "numbers and flags as text": deeply((value) =>
    ["number", "boolean"].includes(typeof value) ? `${value}` : value,
  ),
  "null for blank text": onObjects((object) => mapValues(object, (value) => (value === "" ? null : value))),
};

const PLAIN_JSON = READABLE.filter(
  (name) => /\.(json|uec)$/.test(name) && !/^awkward|profile|no-name/.test(name),
);

describe.each(PLAIN_JSON)("%s", (name) => {
  const text = readFileSync(sample(name), "utf8");

  test("reads the same however it was saved", () => {
    const expected = bodies(name, text);
    for (const [way, save] of Object.entries(JSON_WAYS))
      expect(bodies(name, save(text)), way).toEqual(expected);
    for (const wrong of ["a.txt", "a.png", "a.yaml", "a"])
      expect(bodies(wrong, text), wrong).toEqual(expected);
  });
});

test.each([
  ["a byte-order mark and CRLF", "\uFEFFname: Ada\r\nuser_bio: |-\r\n  One.\r\n  Two.\r\n"],
  ["lone CRs", "name: Ada\ruser_bio: |-\r  One.\r  Two.\r"],
  ["another key order, a comment and a document mark", '---\n# me\nuser_bio: "One.\\nTwo."\nname: Ada\n'],
  ["capital keys", "Name: Ada\nUSER_BIO: 'One.\n\n  Two.'\n"],
  ["flow style", '{name: Ada, user_bio: "One.\\nTwo.",}'],
])("YAML with %s reads the same", (_way, text) => {
  expect(bodies("Ada.yaml", text)).toEqual([{ name: "Ada", content: "One.\nTwo." }]);
});

test.each([
  ["UTF-16", "a.json", Buffer.from('\uFEFF{"name":"Ada","user_bio":""}', "utf16le"), /not UTF-8/],
  ["Windows-1252", "a.yaml", Buffer.from("name: Zoë\nuser_bio: x", "latin1"), /not UTF-8/],
  ["a trailing comma", "a.json", '{"name":"Ada","user_bio":"",}', /trailing comma on line 1/],
  ["a colon in bare YAML text", "a.yaml", "name: Ada\nuser_bio: Likes: tea", /line 2: .* needs quotes/],
  ["a macro that starts bare YAML text", "a.yaml", "name: Ada\nuser_bio: {{user}} is tall", /needs quotes/],
  ["NUL padding", "a.json", '{"name":"Ada","user_bio":""}\0\0', /NUL bytes/],
  ["a no-break space", "a.yaml", "name:\u00a0Ada\nuser_bio: x", /line 1: a no-break space/],
  ["a code fence", "a.json", '```json\n{"name":"Ada","user_bio":""}\n```', /Markdown code fence/],
  ["a saved web page", "a.png", "<!DOCTYPE html><html>", /a web page/],
])("%s is named as the cause", (_way, name, text, cause) => {
  expect(() => bodies(name, text)).toThrow(cause);
});
