import { findMacros } from "../../../shared/lenses/macros.ts";
import { bodyFrom } from "../../../shared/persona/body-fields.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { compose } from "../../carriers/patch.ts";
import { quoteYaml } from "../../carriers/yaml-text.ts";
import type { Codec, Platform, Row, Target, Unused } from "../../codec.ts";
import { stemOf } from "../../common/file-names.ts";
import { takeAt } from "../../common/folder.ts";

const textgenCodec: Codec = {
  id: "textgen",
  label: "text-generation-webui user",
  read: ({ root: record }) => {
    if (!record.has("user_bio")) return undefined;
    const body = bodyFrom({ name: record.get("name").text(), content: record.get("user_bio").text() });
    return [{ key: "persona", record, draft: { body } }];
  },
  // Both keys are always written: a missing one leaves the previous user's value in place.
  values: (draft) => ({ name: draft.body.name, user_bio: injectedText(draft) }),
  companions: async (_row, folder, fileName) => {
    for (const extension of ["png", "jpg", "jpeg"]) {
      const portrait = await takeAt(folder, `${stemOf(fileName)}.${extension}`);
      if (portrait) return { portrait };
    }
    return {};
  },
};

const EXACT_MACROS = ["{{user}}", "{{char}}", "<USER>", "<BOT>"];

function misspeltMacros({ draft }: Row): Unused | undefined {
  const misspelt = findMacros(injectedText(draft)).filter(
    ({ text, spelling }) =>
      !EXACT_MACROS.includes(text) && EXACT_MACROS.some((exact) => exact.toLowerCase() === spelling),
  );
  const predicate = `are filled in only when spelt exactly ${EXACT_MACROS.join(", ")}, so ${misspelt[0]?.text} is sent as typed.`;
  return misspelt.length ? { label: "Macros", predicate } : undefined;
}

const textgenTarget: Target = {
  id: "textgen",
  label: "text-generation-webui",
  summary: "A YAML file for each persona, with the portrait beside it.",
  lens: "textgen",
  steps: [
    "Copy the saved files into user_data/users/ in text-generation-webui.",
    "Refresh the list of users there, and pick the persona.",
  ],
  picture: {},
  unused: misspeltMacros,
  ownFormats: [textgenCodec.id],
  write: (personas) =>
    personas.flatMap(({ draft, own, stem, picture }) => {
      // The app reads YAML 1.1, where a bare No is a boolean, so every value is quoted.
      const lines = Object.entries(compose(own.value, textgenCodec.values(draft, own))).map(
        ([key, value]) => `${/^\w+$/.test(key) ? key : quoteYaml(key)}: ${quoteYaml(value)}\n`,
      );
      const yaml = { name: `${stem}.yaml`, bytes: Buffer.from(lines.join("")) };
      return picture ? [yaml, { name: `${stem}.png`, bytes: picture }] : [yaml];
    }),
};

export const textgen: Platform = {
  id: "textgen",
  label: "text-generation-webui",
  codecs: [textgenCodec],
  targets: [textgenTarget],
};
