import type { Handlers } from "../../../shared/ipc/index.ts";
import type { portraitCalls } from "../../../shared/ipc/portrait.ts";
import { portraitFromFile, portraitFromUrl, portraitPalette } from "../../use-cases/portraits.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

const PICTURES = { name: "Pictures", extensions: ["png", "jpg", "jpeg", "webp", "gif", "avif"] };

export function portraitHandlers(context: ShellContext): Handlers<typeof portraitCalls> {
  const { grants, dialogs, thumbnails } = context;
  return {
    ...served(context, { "portrait.download": portraitFromUrl, "portrait.palette": portraitPalette }),
    "portrait.fromFile": ({ token }) => portraitFromFile(context, { path: grants.pathOf(token) }),
    "portrait.thumbnailDrawn": ({ id, webp }) => thumbnails.pageAnswered(id, webp),
    async "portrait.pick"() {
      const path = await dialogs.openFile({
        about: "pictures",
        title: "Choose a portrait",
        filters: [PICTURES],
      });
      return path ? portraitFromFile(context, { path }) : null;
    },
  };
}
