import { expandMacros } from "../../shared/lenses/macros.ts";
import { pasteText, SITE_DEFAULTS } from "../../shared/lenses/paste-text.ts";
import { LENSES, PASTE_LENS, siteOfLens } from "../../shared/lenses/platform-fields.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { pronounFormsOf } from "../../shared/persona/pronouns.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { sites } from "../library/presets.ts";
import type { RequestInput } from "../llm/build-request.ts";
import type { Studio } from "./use-case.ts";

interface Asked {
  id: string;
  draft: PersonaDraft;
  /** An app's lens, or a site. */
  lens?: string;
  style?: string;
}

async function pasted({ library }: Studio, draft: PersonaDraft, lens: string): Promise<string> {
  const [siteId, known] = [siteOfLens(lens), await sites.list(library)];
  // The window's paste lens shows the first site while it names none.
  const site =
    (await sites.find(library, siteId ?? lens)) ??
    (siteId === undefined ? undefined : (known[0] ?? SITE_DEFAULTS));
  if (site) return expandMacros(pasteText(draft, site), PASTE_LENS.macros, pronounFormsOf(draft.body));
  const all = [...LENSES.map(({ id }) => id), ...known.map(({ name }) => `“${name}”`)];
  throw new StudioError("invalid-input", `There is no lens or site “${lens}”. There are ${all.join(", ")}.`);
}

/** The persona's text just as the lens's preview shows it, with what the app puts around it. */
export async function asSent(
  studio: Studio,
  { id, draft, lens: lensId, style }: Asked,
): Promise<RequestInput["asSent"]> {
  if (lensId === undefined) return undefined;
  const lens = LENSES.find((known) => known.id === lensId);
  if (!lens) return { lens: PASTE_LENS, text: await pasted(studio, draft, lensId) };
  const { previewDraft } = await import("./export.ts");
  const { expanded, outline } = await previewDraft(studio, { id, draft, lens: lensId, style });
  // One side alone is a stand-in for the author's note, which the request places itself.
  const { before, after } = outline.find(({ isPersona }) => isPersona) ?? {};
  return {
    lens,
    text: before && after && isFilled(expanded) ? [before, expanded, after].join("\n") : expanded,
  };
}
