import { checkedPicture } from "../../../codecs/carriers/picture.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { portraitCalls } from "../../../shared/ipc/portrait.ts";
import type { MediaAsset } from "../../../shared/persona/persona.ts";
import { downloadPicture, readPicture } from "../../files/picture-sources.ts";
import type { ShellContext } from "../context.ts";

const PICTURES = { name: "Pictures", extensions: ["png", "jpg", "jpeg", "webp", "gif", "avif"] };
const SMALL_EDGE = 256;

export function portraitHandlers({
  library,
  imaging,
  grants,
  dialogs,
}: ShellContext): Handlers<typeof portraitCalls> {
  async function store(bytes: Uint8Array): Promise<MediaAsset> {
    const { mime } = checkedPicture(bytes);
    // Decoding refuses a damaged picture now, rather than at some later export.
    await imaging.thumbnail(bytes, { edge: SMALL_EDGE });
    return { role: "portrait", ref: await library.blobs.put(bytes), mime };
  }

  return {
    "portrait.fromFile": async ({ token }) => store(await readPicture(grants.pathOf(token))),
    async "portrait.pick"() {
      const path = await dialogs.openFile({ title: "Choose a portrait", filters: [PICTURES] });
      return path ? store(await readPicture(path)) : null;
    },
    "portrait.download": async ({ url }) => store(await downloadPicture(url)),
    "portrait.palette": async ({ hash, crop }) =>
      imaging.palette(await imaging.thumbnail(await library.blobs.read(hash), { edge: SMALL_EDGE, crop })),
  };
}
