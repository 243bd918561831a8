import { expect, test } from "vitest";
import { matcher, readableContext } from "./find-text.ts";

const aroundLamp = (text: string) =>
  readableContext(matcher({ find: "lamp", matchCase: false, wholeWord: false })(text)[0]);

test("a context that was cut ends at a whole word, and says that the text goes on", () => {
  expect(aroundLamp("The lamp is lit.")).toEqual(["The ", " is lit."]);
  expect(
    aroundLamp(
      "Every evening Wilhelmina climbs the stairs to the lamp and stays until the fishermen are homeward.",
    ),
  ).toEqual(["…Wilhelmina climbs the stairs to the ", " and stays until the fishermen are…"]);
  expect(aroundLamp(`${"灯".repeat(50)}lamp`)).toEqual([`…${"灯".repeat(40)}`, ""]);
});
