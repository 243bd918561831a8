import { z } from "zod";
import { checkedPicture } from "../../codecs/carriers/picture.ts";
import { portraitCalls } from "../../shared/ipc/portrait.ts";
import type { MediaAsset } from "../../shared/persona/persona.ts";
import { downloadPicture, readPicture } from "../files/picture-sources.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

const SMALL_EDGE = 256;

/** Stores a picture whole. Making it a persona's portrait is then an edit like any other. */
export async function storePortrait({ library, imaging }: Studio, bytes: Uint8Array): Promise<MediaAsset> {
  const { mime } = checkedPicture(bytes);
  // Decoding refuses a damaged picture now, rather than at some later export.
  await imaging.thumbnail(bytes, { edge: SMALL_EDGE });
  return { role: "portrait", ref: await library.blobs.put(bytes), mime };
}

export const portraitFromFile = defineUseCase(z.object({ path: z.string() }), async (studio, { path }) =>
  storePortrait(studio, await readPicture(path)),
);

export const portraitFromUrl = defineUseCase(
  portraitCalls["portrait.download"].input,
  async (studio, { url }) => storePortrait(studio, await downloadPicture(url)),
);

export const portraitPalette = defineUseCase(
  portraitCalls["portrait.palette"].input,
  async ({ library, imaging }, { hash, crop }) =>
    imaging.palette(await imaging.thumbnail(await library.blobs.read(hash), { edge: SMALL_EDGE, crop })),
);
