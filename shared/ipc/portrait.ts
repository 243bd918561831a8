import { z } from "zod";
import { type Crop, crop, type MediaAsset } from "../persona/persona.ts";
import { blobHash } from "../stored-schema.ts";
import { call, grantToken } from "./declare.ts";

/** The first three store a picture whole. Making it a persona's portrait is then an edit like any other. */
export const portraitCalls = {
  "portrait.fromFile": call(z.object({ token: grantToken })).returns<MediaAsset>(),
  /** Null when the user cancels. */
  "portrait.pick": call().returns<MediaAsset | null>(),
  "portrait.download": call(z.object({ url: z.string() })).returns<MediaAsset>(),
  "portrait.palette": call(z.object({ hash: blobHash, crop: crop.optional() })).returns<string[]>(),
  /** The answer to `thumbnail.wanted`. It has no `webp` if the page could not draw one. */
  "portrait.thumbnailDrawn": call(
    z.object({ id: z.uuid(), webp: z.instanceof(Uint8Array).optional() }),
  ).returns<void>(),
};

export interface ThumbnailJob {
  id: string;
  bytes: Uint8Array;
  edge: number;
  crop?: Crop;
}

export interface PortraitEvents {
  "thumbnail.wanted": ThumbnailJob;
}
