import { setField } from "../../../shared/persona/body-fields.ts";
import type { MediaAsset } from "../../../shared/persona/persona.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { grantFiles, invoke } from "../../bridge.ts";
import { editDraft, useDraft } from "../draft-store.ts";

/** A crop belongs to the picture that it was made on, so it goes with it. */
export function setPortrait(portrait: MediaAsset | undefined): void {
  editDraft(({ crop: _old, ...draft }) => ({
    ...draft,
    body: setField(draft.body, "media.portrait", portrait),
  }));
}

async function adopt(arriving: Promise<MediaAsset | null>): Promise<void> {
  const { id } = useDraft.getState();
  const portrait = await arriving;
  if (!portrait) return;
  if (id !== useDraft.getState().id) {
    throw new StudioError(
      "persona_closed",
      "The picture was not used, because another persona was opened before it had loaded.",
    );
  }
  setPortrait(portrait);
}

export function pickPortrait(): Promise<void> {
  return adopt(invoke("portrait.pick"));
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
