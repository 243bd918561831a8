/** Fits a portrait to a file's picture slot, and says what that did to it. */
import { omit } from "es-toolkit";
import type { Fate } from "../../shared/lenses/fates.ts";
import { FIELD_LABELS } from "../../shared/persona/body-fields.ts";
import type { Crop, PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type { PictureInfo } from "../carriers/picture.ts";
import type { PictureSlot, Remark } from "../codec.ts";

export interface PictureSource {
  /**
   * The portrait, cropped and without metadata: a PNG, or in its own format when `isAnimated`. A drawn card
   * when one is required and there is none.
   */
  picture(
    draft: PersonaDraft,
    wanted: Omit<PictureSlot, "animations"> & { isAnimated?: boolean },
  ): Promise<Uint8Array | undefined>;
  portraitInfo(hash: string): Promise<PictureInfo>;
}

interface Fitted {
  picture?: Uint8Array;
  remarks: Remark[];
}

/** Apps show a portrait at a few hundred pixels, and a photograph's PNG takes about three bytes for each. */
const LONGEST_EDGE = 2048;
/** From this EXIF orientation up, a picture is stored on its side. */
const SIDEWAYS = 5;

const remark = (fate: Fate): Remark => ({
  field: "media.portrait",
  label: FIELD_LABELS["media.portrait"],
  fate,
});

function scaledSize({ width, height, orientation }: PictureInfo, crop?: Crop): PictureSlot["size"] {
  const [across, down] = orientation >= SIDEWAYS ? [height, width] : [width, height];
  const [shownWidth, shownHeight] = [across * (crop?.width ?? 1), down * (crop?.height ?? 1)];
  const scale = LONGEST_EDGE / Math.max(shownWidth, shownHeight);
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  return scale < 1 ? { width: scaled(shownWidth), height: scaled(shownHeight) } : undefined;
}

async function fitSound(
  draft: PersonaDraft,
  info: PictureInfo,
  slot: PictureSlot,
  source: PictureSource,
): Promise<Fitted> {
  const scaled = slot.size ? undefined : scaledSize(info, draft.crop);
  const size = slot.size ?? scaled;
  const remarks = scaled ? [remark({ reason: "scaled", ...scaled })] : [];
  // Our decoder sees only the first frame of an animated PNG, so that can only be passed on as it is.
  const canMove =
    slot.animations?.includes(info.mime) && !(info.mime === "image/png" && (size || draft.crop));
  if (info.animated && canMove) {
    // All its frames together may have too many pixels. The first one can still go.
    const picture = await source.picture(draft, { size, isAnimated: true }).catch(() => undefined);
    if (picture) return { picture, remarks };
  }
  if (info.animated) remarks.push(remark({ reason: "flattened" }));
  return { picture: await source.picture(draft, { size }), remarks };
}

/** A portrait that is missing or damaged costs only itself: the persona goes as one without any. */
export async function fitPortrait(
  draft: PersonaDraft,
  slot: PictureSlot,
  source: PictureSource,
): Promise<Fitted> {
  const ref = draft.body.media?.portrait?.ref;
  if (!ref) return { picture: await source.picture(draft, slot), remarks: [] };
  try {
    return await fitSound(draft, await source.portraitInfo(ref), slot, source);
  } catch (error) {
    return {
      picture: await source.picture({ body: omit(draft.body, ["media"]) }, slot),
      remarks: [remark({ reason: "unreadable", cause: messageOf(error) })],
    };
  }
}

export const isUnreadable = ({ fate }: { fate: Fate }): boolean => fate.reason === "unreadable";
