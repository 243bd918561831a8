import { z } from "zod";
import { crop, type MediaAsset } from "../persona/persona.ts";
import { blobHash } from "../stored-schema.ts";
import { call, grantToken } from "./declare.ts";

/** The first three store a picture whole. Making it a persona's portrait is then an edit like any other. */
export const portraitCalls = {
  "portrait.fromFile": call(z.object({ token: grantToken })).returns<MediaAsset>(),
  /** Null when the user cancels. */
  "portrait.pick": call().returns<MediaAsset | null>(),
  "portrait.download": call(z.object({ url: z.string() })).returns<MediaAsset>(),
  "portrait.palette": call(z.object({ hash: blobHash, crop: crop.optional() })).returns<string[]>(),
};
