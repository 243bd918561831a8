import { expect, it } from "vitest";
import { everyPortrait, withoutPortrait, withPortraitChanged } from "./portrait-list.ts";
import { withPortraitInUse } from "./portraits.ts";
import { editThrough, resolve, withVariantAdded } from "./variants.ts";

const [one, two] = ["1", "2"].map((digit) => ({ role: "portrait" as const, ref: digit.repeat(64) }));
const crop = { x: 0, y: 0, width: 0.5, height: 0.5 };
const plain = withVariantAdded(
  { body: { name: "Wren", content: "", media: { portrait: one } } },
  "v",
  "Gown",
);
const whole = editThrough(plain, "v", (draft) => withPortraitInUse(draft, two));

it("gives a picture its crop and label wherever it is used, and takes them off again", () => {
  const changed = withPortraitChanged(whole, two.ref, { crop, label: "Ball" });
  expect(everyPortrait(changed)).toEqual([one, { ...two, crop, label: "Ball" }]);
  expect(resolve(changed, "v").crop).toEqual(crop);
  expect(resolve(changed).crop).toBeUndefined();
  expect(withPortraitChanged(changed, two.ref, { crop: undefined, label: "" })).toStrictEqual(whole);
});

it("leaves no trace of a picture that is removed", () => {
  expect(withoutPortrait(whole, two.ref)).toStrictEqual(plain);
  expect(everyPortrait(withoutPortrait(whole, one.ref))).toEqual([two]);
});
