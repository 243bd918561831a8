import type { Platform } from "../../codec.ts";
import { compatibleLorebook, lorebookEnvelope, lorebookTarget } from "./lorebook.ts";
import { profile } from "./profile.ts";
import { loreRules, marinaraPrompt } from "./prompt.ts";
import { envelopeCodec, flatRowCodec } from "./record.ts";
import { envelopeTarget } from "./target.ts";

export const marinara: Platform = {
  id: "marinara",
  label: "Marinara",
  extensions: ["marinara"],
  codecs: [envelopeCodec, flatRowCodec],
  accounts: [profile],
  targets: [envelopeTarget],
  lorebookDialects: [lorebookEnvelope, compatibleLorebook],
  lorebookTarget,
  loreRules,
  prompt: marinaraPrompt,
};
