import { expect, it } from "vitest";
import { lossLines } from "./loss-lines.ts";

it("joins the fields that share a fate, and leaves every other message whole", () => {
  const losses = [
    ["Age", "has no place in this file."],
    ["Text", "does not arrive whole."],
    ["Traits", "have no place in this file."],
    ["Portrait", "is cropped as you set it."],
    ["Height", "has no place in this file."],
  ].map(([label, rest]) => ({ label, message: `${label} ${rest}` }));
  expect(lossLines([...losses, { label: "Macros", message: "Some are sent as typed." }])).toEqual([
    { subject: "Age, Traits and Height", rest: " have no place in this file." },
    { subject: "Text", rest: " does not arrive whole." },
    { subject: "Portrait", rest: " is cropped as you set it." },
    { subject: "", rest: "Some are sent as typed." },
  ]);
});
