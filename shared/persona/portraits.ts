/** Several portraits to choose from. `media.portrait` and the draft's `crop` stay the one in use. */
import { isEqual, omit, uniqBy } from "es-toolkit";
import { setField } from "./body-fields.ts";
import type { PersonaBody, PersonaDraft, PortraitChoice } from "./persona.ts";

export function withPortraitList(body: PersonaBody, portraits: PortraitChoice[]): PersonaBody {
  const media = { ...omit(body.media ?? {}, ["portraits"]), ...(portraits.length && { portraits }) };
  return { ...omit(body, ["media"]), ...(Object.keys(media).length && { media }) };
}

/** All of them, in a steady order. The one in use has the crop that it has now. */
export function portraitsOf({ body, crop }: PersonaDraft): PortraitChoice[] {
  const { portrait, portraits = [] } = body.media ?? {};
  const all =
    !portrait || portraits.some(({ ref }) => ref === portrait.ref) ? portraits : [portrait, ...portraits];
  return uniqBy(all, ({ ref }) => ref).map((choice) =>
    choice.ref === portrait?.ref
      ? { ...omit(choice as PortraitChoice, ["crop"]), ...(crop && { crop }) }
      : choice,
  );
}

/** Uses this one, adding it if it is new. The one that was in use stays on the list, with its crop. */
export function withPortraitInUse(draft: PersonaDraft, choice: PortraitChoice): PersonaDraft {
  const all = uniqBy([...portraitsOf(draft), choice], ({ ref }) => ref);
  const { crop, ...asset } = choice;
  const body = withPortraitList(
    setField(draft.body, "media.portrait", { ...asset, role: "portrait" }),
    all.length > 1 ? all : [],
  );
  return { ...omit(draft, ["crop"]), body, ...(crop && { crop }) };
}

/** Whether two drafts use the same picture, with the same crop. */
export function isSamePortrait(one: PersonaDraft, other: PersonaDraft): boolean {
  return one.body.media?.portrait?.ref === other.body.media?.portrait?.ref && isEqual(one.crop, other.crop);
}
