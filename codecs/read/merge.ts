/** Lays a newer copy over a stored persona, so that what its format cannot say is not taken as removed. */
import { isEqual } from "es-toolkit";
import {
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
  setField,
} from "../../shared/persona/body-fields.ts";
import { withoutCompiledSections } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { Codec, Row } from "../codec.ts";

const SECTIONS = FIELD_PATHS.filter((path) => path.startsWith("sections."));
const PRONOUNS: FieldPath[] = ["identity.pronouns", "identity.pronounSet"];
/** Whether a file holds these does not show in its codec's values, so they are taken when filled, and else kept. */
const NEVER_CLEARED: FieldPath[] = ["name", "presentation.imageUrl", "attribution.createdAt"];
const SINGLES = FIELD_PATHS.filter(
  (path) => ![...SECTIONS, ...PRONOUNS, "content", "knowledgeRefs", "media.portrait"].includes(path),
);

function withFields(draft: PersonaDraft, from: PersonaDraft, paths: FieldPath[]): PersonaDraft {
  const body = paths.reduce((body, path) => setField(body, path, getField(from.body, path)), draft.body);
  return { ...draft, body };
}

/** Undoes an export's use of one subtitle for the other. */
function withoutStandIn(incoming: PersonaDraft, stored: PersonaDraft): PersonaDraft {
  const isStandIn = (slot: FieldPath, other: FieldPath): boolean =>
    !getField(stored.body, slot) && getField(incoming.body, slot) === getField(stored.body, other);
  if (isStandIn("brief", "identity.tagline")) return withFields(incoming, stored, ["brief"]);
  return isStandIn("identity.tagline", "brief")
    ? withFields(incoming, stored, ["identity.tagline"])
    : incoming;
}

/** Each stored value stays wherever the file would read the same with it. */
export function mergedOver(
  stored: PersonaDraft,
  arrived: PersonaDraft,
  codec: Codec,
  { record }: Row,
): PersonaDraft {
  const incoming = withoutStandIn(arrived, stored);
  const wire = (draft: PersonaDraft): unknown => JSON.parse(JSON.stringify(codec.values(draft, record)));
  let merged = incoming;
  const keep = (candidate: PersonaDraft): boolean => {
    const isSame = isEqual(wire(candidate), wire(merged));
    if (isSame) merged = candidate;
    return isSame;
  };

  if (!keep({ ...withFields(merged, stored, ["content", ...SECTIONS]), textMode: stored.textMode })) {
    const sectioned = withFields(merged, stored, SECTIONS);
    const content = withoutCompiledSections(incoming.body.content, stored.body.sections);
    keep({ ...sectioned, body: { ...sectioned.body, content } });
  }
  keep(withFields(merged, stored, PRONOUNS));
  for (const path of SINGLES) {
    const candidate = withFields(merged, stored, [path]);
    if (!NEVER_CLEARED.includes(path)) keep(candidate);
    else if (!isFilled(getField(incoming.body, path))) merged = candidate;
  }

  const links = Object.entries(incoming.lorebookRefs ?? {});
  const bringsBook = links.some(
    ([ref, { lorebook }]) => lorebook && lorebook !== stored.lorebookRefs?.[ref]?.lorebook,
  );
  if (
    bringsBook ||
    !keep({ ...withFields(merged, stored, ["knowledgeRefs"]), lorebookRefs: stored.lorebookRefs })
  ) {
    const completed = links.map(([ref, link]) => [ref, { ...stored.lorebookRefs?.[ref], ...link }]);
    merged = { ...merged, lorebookRefs: links.length ? Object.fromEntries(completed) : undefined };
  }
  return incoming.body.media
    ? merged
    : { ...withFields(merged, stored, ["media.portrait"]), crop: stored.crop };
}
