import { expect, test } from "vitest";
import { uneditedValues } from "./protocol/personas.ts";
import { withSwitch } from "./switching.ts";

const blocks = [
  { id: "coat", label: "Coat", text: "Wears a coat.\n\nIt is wet.", enabled: true },
  { id: "limp", label: "Limp", text: "Limps.", enabled: true },
];
const TEXT = "I tend the bar.\n\nWears a coat.\n\nIt is wet.\n\nLimps.";

test.each([
  ["nothing", TEXT, "I tend the bar.\n\nWears a coat.\n\nIt is wet."],
  [
    "a word in that block",
    TEXT.replace("Limps", "Limps badly"),
    "I tend the bar.\n\nWears a coat.\n\nIt is wet.",
  ],
  [
    "a last paragraph",
    `${TEXT}\n\nOwes money.`,
    "I tend the bar.\n\nOwes money.\n\nWears a coat.\n\nIt is wet.",
  ],
  [
    "a last paragraph, and a word in another block",
    `${TEXT.replace("a coat", "a red coat")}\nOwes money.`,
    "I tend the bar.\n\nOwes money.\n\nWears a red coat.\n\nIt is wet.",
  ],
])(
  "a block that is switched off takes only its own words along, after typing %s",
  (_, description, wanted) => {
    const menu = { persona: { body: { name: "Ash", content: "I tend the bar.", blocks } }, looks: [] };
    const last = { id: "first", given: { description: TEXT }, menu, steps: [] };
    const next = withSwitch({ description }, last, { block: { id: "limp", enabled: false } }, "second");
    expect(uneditedValues(next).description).toBe(wanted);
  },
);
