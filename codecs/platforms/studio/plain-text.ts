import { attempt } from "es-toolkit";
import { NAME_MACROS } from "../../../shared/lenses/macros.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { guessName } from "../../../shared/writing/guess-name.ts";
import { openFile } from "../../carriers/open.ts";
import type { Codec, Target } from "../../codec.ts";
import { stemOf } from "../../common/file-names.ts";
import { type Folder, fileAt, takeAt } from "../../common/folder.ts";

/** A card of the same name is a persona of its own. */
async function pictureBeside(folder: Folder, fileName: string): Promise<Uint8Array | undefined> {
  for (const extension of ["png", "jpg", "jpeg", "webp", "gif", "avif"]) {
    const name = `${stemOf(fileName)}.${extension}`;
    const bytes = await (await fileAt(folder, name))?.read();
    if (bytes && !attempt(() => openFile({ name, bytes }))[1]?.payloads.length) return takeAt(folder, name);
  }
  return undefined;
}

export const plainTextCodec: Codec = {
  id: "text",
  label: "Plain text",
  isGuess: true,
  read: ({ root: record, text }, carrier) => {
    if (carrier !== "text") return undefined;
    const content = record.get("plainText").text() ?? "";
    // In the file as written, the first heading is still first after front matter.
    const name = guessName(content) || guessName(text.trimStart());
    return [{ key: "persona", record, draft: { body: { name, content } } }];
  },
  companions: async (_row, folder, fileName) => ({ portrait: await pictureBeside(folder, fileName) }),
  values: (draft) => ({ plainText: injectedText(draft) }),
};

export const plainText: Target = {
  id: "text",
  label: "Plain text",
  summary: "Just the text, for apps with only a box to paste into, such as JanitorAI and Chub.",
  lens: "full",
  carrier: "text",
  macros: NAME_MACROS,
  steps: [
    "Open the file and copy its text.",
    "Paste it into the app's persona box, and type the name there.",
  ],
  refusal: (draft) => (injectedText(draft).trim() ? undefined : "there is no text to write"),
  write: (personas) =>
    personas.map(({ draft, stem }) => ({ name: `${stem}.txt`, bytes: Buffer.from(injectedText(draft)) })),
};
