/** A picture's label and crop are the same wherever it is used, so these work on the whole persona. */
import { omit, pickBy, uniqBy } from "es-toolkit";
import { setField } from "./body-fields.ts";
import type { PersonaDraft, PortraitChoice } from "./persona.ts";
import { portraitsOf, withPortraitList } from "./portraits.ts";
import { withoutOverride, withVariants } from "./variants.ts";

type Holder = Pick<PersonaDraft, "body" | "crop">;

const uses = ({ body }: Holder, ref: string): boolean => body.media?.portrait?.ref === ref;

function withPicture<Into extends Holder>(holder: Into, choice: PortraitChoice | undefined): Into {
  const asset = choice && omit(choice, ["crop"]);
  return {
    ...omit(holder, ["crop"]),
    body: setField(holder.body, "media.portrait", asset && { ...asset, role: "portrait" }),
    ...(choice?.crop && { crop: choice.crop }),
  } as Into;
}

/** Those on the list, and any that only the base or a variant has. */
export function everyPortrait(whole: PersonaDraft): PortraitChoice[] {
  return uniqBy(
    [whole, ...(whole.variants ?? [])].flatMap(({ body, crop }) => portraitsOf({ body, crop })),
    ({ ref }) => ref,
  );
}

export function withPortraitAdded(whole: PersonaDraft, choice: PortraitChoice): PersonaDraft {
  return {
    ...whole,
    body: withPortraitList(
      whole.body,
      uniqBy([...everyPortrait(whole), choice], ({ ref }) => ref),
    ),
  };
}

/** An empty label or an unset crop removes that key. */
export function withPortraitChanged(
  whole: PersonaDraft,
  ref: string,
  change: Pick<PortraitChoice, "label" | "crop">,
): PersonaDraft {
  const changed = (choice: object): PortraitChoice =>
    pickBy({ ...choice, ...change }, (value) => value !== undefined && value !== "") as PortraitChoice;
  const inHolder = <Into extends Holder>(holder: Into): Into =>
    uses(holder, ref)
      ? withPicture(holder, changed({ ...holder.body.media?.portrait, crop: holder.crop }))
      : holder;
  const portraits = (whole.body.media?.portraits ?? []).map((choice) =>
    choice.ref === ref ? changed(choice) : choice,
  );
  return withVariants(
    inHolder({ ...whole, body: withPortraitList(whole.body, portraits) }),
    (whole.variants ?? []).map(inHolder),
  );
}

/** A variant that used it follows the base again. */
export function withoutPortrait(whole: PersonaDraft, ref: string): PersonaDraft {
  const base = uses(whole, ref) ? withPicture(whole, undefined) : whole;
  const left = (whole.body.media?.portraits ?? []).filter((choice) => choice.ref !== ref);
  const isOnlyTheOneInUse = left.every((choice) => uses(base, choice.ref));
  return withVariants(
    { ...base, body: withPortraitList(base.body, isOnlyTheOneInUse ? [] : left) },
    (whole.variants ?? []).map((variant) =>
      uses(variant, ref) ? withoutOverride(variant, "media.portrait") : variant,
    ),
  );
}
