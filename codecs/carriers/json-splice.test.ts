import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../testing/arbitraries.ts";
import { spliceJson } from "./json-splice.ts";
import { parseJson } from "./json-text.ts";
import { patchAt } from "./patch.ts";

test.each([
  [
    "number spelling",
    '{"a":1.0,"big":12345678901234567890,"b":"x"}',
    { b: "y" },
    '{"a":1.0,"big":12345678901234567890,"b":"y"}',
  ],
  ["escapes", '{"a":"\\u00e9\\/","b":1}', { b: 2 }, '{"a":"\\u00e9\\/","b":2}'],
  [
    "a mark, tabs and CRLF",
    '\uFEFF{\r\n\t"a": 1\r\n}\r\n',
    { b: [2] },
    '\uFEFF{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}\r\n',
  ],
  ["one line", '{"a":1}', { b: { c: 2 } }, '{"a":1,"b":{"c":2}}'],
  ["the first of two equal keys", '{"a":1,"a":2}', { a: 3 }, '{"a":1,"a":3}'],
  ["a key's letter case", '{"Name":"x"}', { name: "y" }, '{"Name":"y"}'],
  ["the rest of a list", '{"a":[1,2]}', { a: { 1: undefined } }, '{"a":[1]}'],
  ["an equal value's spelling", '{"a":1e2}', { a: 100 }, '{"a":1e2}'],
])("a splice keeps %s", (_what, text, patch, expected) => {
  expect(spliceJson(text, patch)).toBe(expected);
});

const key = fc.constantFrom("a", "b", "c", "é", "a b", '"', "__proto__");
const { value: document } = fc.letrec((tie) => ({
  leaf: fc.oneof(fc.integer(), fc.string({ unit: "binary" }), fc.constantFrom(null, true)),
  member: fc.oneof({ maxDepth: 3 }, tie("leaf"), fc.array(tie("member"), { maxLength: 3 }), tie("value")),
  value: fc.array(fc.tuple(key, tie("member")), { maxLength: 4 }).map(Object.fromEntries),
}));
const spelt = fc
  .tuple(document, fc.constantFrom("", " ", "\t", "    "), fc.constantFrom("\n", "\r\n", "\r"))
  .map(([value, indent, lineEnd]) => JSON.stringify(value, null, indent).replaceAll("\n", lineEnd));

function leafPaths(value, path = []) {
  if (typeof value !== "object" || !value) return [path];
  return Object.entries(value).flatMap(([step, member]) => leafPaths(member, [...path, step]));
}

test("changing a value and changing it back gives the same text", () => {
  const check = (text, pick, replacement) => {
    const paths = leafPaths(JSON.parse(text));
    fc.pre(paths.length > 0);
    const path = paths[pick % paths.length];
    const valueIn = (json) => path.reduce((parent, step) => parent[step], JSON.parse(json));
    const changed = spliceJson(text, patchAt([[path, replacement]]));
    expect(valueIn(changed)).toBe(replacement);
    expect(spliceJson(changed, patchAt([[path, valueIn(text)]]))).toBe(text);
  };
  fc.assert(fc.property(spelt, fc.nat(), fc.string({ unit: "binary" }), check), seeded(500));
});

test("adding and removing keys does what it would do to the parsed value", () => {
  const check = (text, removed, added) => {
    const expected = Object.entries(JSON.parse(text)).filter(([name]) => name !== removed);
    const patch = Object.fromEntries([
      [removed, undefined],
      ["added", [added]],
    ]);
    expect(Object.entries(JSON.parse(spliceJson(text, patch)))).toEqual([...expected, ["added", [added]]]);
  };
  fc.assert(fc.property(spelt, key, fc.string(), check), seeded(500));
});

test.each([
  ['{"a": 1,\n}', /trailing comma on line 1/],
  ['{"a": 1\n"b": 2}', /missing comma on line 2/],
  ["{\n'a': 1}", /quote other than a straight double one on line 2/],
  ['{"a": “b”}', /quote other than a straight double one on line 1/],
  ['{\n// note\n"a": 1}', /comment.* on line 2/],
  ['{"a": "one\ntwo"}', /line break inside quotes.* on line 1/],
  ['{"a": "C:\\Users"}', /backslash/],
  ['{"a": 1}{"a": 2}', /more text after its closing bracket/],
  ['{"a": [1, 2', /ends early/],
  [`{"a":${"[".repeat(100_000)}`, /nested more than 200 levels/],
])("broken JSON names its cause (%#)", (text, cause) => {
  expect(() => parseJson(text)).toThrow(cause);
});
