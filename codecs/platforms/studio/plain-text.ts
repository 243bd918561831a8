import { NAME_MACROS } from "../../../shared/lenses/macros.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import type { Codec, Target } from "../../codec.ts";

export const plainTextCodec: Codec = {
  id: "text",
  label: "Plain text",
  read: ({ root: record }, carrier) =>
    carrier === "text"
      ? [
          {
            key: "persona",
            record,
            draft: { body: { name: "", content: record.get("plainText").text() ?? "" } },
          },
        ]
      : undefined,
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
