import { omit } from "es-toolkit";
import { setField } from "../../../shared/persona/body-fields.ts";
import type { MediaAsset } from "../../../shared/persona/persona.ts";
import { everyPortrait, withPortraitAdded } from "../../../shared/persona/portrait-list.ts";
import { withPortraitInUse, withPortraitList } from "../../../shared/persona/portraits.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { grantFiles, invoke } from "../../bridge.ts";
import { editDraft, editWhole, useDraft } from "../draft-store.ts";

/**
 * A persona's only picture is replaced, and its crop goes with it. Where there are several, or the base has
 * need of the old one, that stays to choose from.
 */
export function setPortrait(portrait: MediaAsset | undefined): void {
  const { whole, variant } = useDraft.getState();
  const known = whole ? everyPortrait(whole) : [];
  const keepsOld = variant !== undefined || known.length > 1 || whole?.body.media?.portraits;
  editDraft((draft) => {
    if (portrait && keepsOld)
      return withPortraitInUse(draft, known.find(({ ref }) => ref === portrait.ref) ?? portrait);
    const body = known.length > 1 ? withPortraitList(draft.body, known) : draft.body;
    return { ...omit(draft, ["crop"]), body: setField(body, "media.portrait", portrait) };
  });
}

async function adopt(
  arriving: Promise<MediaAsset | null>,
  use: (portrait: MediaAsset) => void = setPortrait,
): Promise<void> {
  const { id, variant } = useDraft.getState();
  const portrait = await arriving;
  if (!portrait) return;
  if (id !== useDraft.getState().id || variant !== useDraft.getState().variant) {
    throw new StudioError(
      "persona_closed",
      "The picture was not used, because another persona or variant was opened before it had loaded.",
    );
  }
  use(portrait);
}

export function pickPortrait(): Promise<void> {
  return adopt(invoke("portrait.pick"));
}

/** Adds one to choose from, and leaves the one in use as it is. */
export function pickAnotherPortrait(): Promise<void> {
  return adopt(invoke("portrait.pick"), (portrait) =>
    editWhole((whole) => withPortraitAdded(whole, portrait)),
  );
}

export function downloadPortrait(url: string): Promise<void> {
  return adopt(invoke("portrait.download", { url }));
}

export function portraitFromFile(file: File): Promise<void> {
  return adopt(
    grantFiles([file]).then(([grant]) =>
      grant ? invoke("portrait.fromFile", { token: grant.token }) : null,
    ),
  );
}
