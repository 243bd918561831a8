import { z } from "zod";
import type { Loss } from "../lenses/losses.ts";
import type { PromptPreview } from "../lenses/preview.ts";
import { sides } from "../merge/conflict.ts";
import type { MergePreview } from "../merge/merge.ts";
import {
  type MediaAsset,
  type PromptExtra,
  personaDraft,
  personaId,
  type Variant,
} from "../persona/persona.ts";
import type {
  ExportPlan,
  PersonaTargetChoice,
  SavedExport,
  SendPlan,
  ShownFile,
} from "../reports/export-plan.ts";
import { exportOptions } from "../reports/export-plan.ts";
import { IMPORT_CHOICES, type ImportReport } from "../reports/import-report.ts";
import { call, type Grant, grantToken } from "./declare.ts";

export interface LensPreview extends PromptPreview {
  /** What the lens's own export does not simply keep. */
  losses: Loss[];
  /** One app takes the persona, and nothing stays behind. Never so under All, which is no app. */
  isWhole: boolean;
}

/** What the source file holds beyond the body. It goes back to that app, and to no other. */
export interface KeptForSource {
  app: string;
  fileName: string;
  promptExtras: PromptExtra[];
  values: { key: string; value: string }[];
}

/** A held-back persona or a plain picture, for the user to decide on. */
export interface CloserLook {
  /** A character's own text, or that of the copy in the library. */
  before: string;
  after: string;
  /** For a copy of a persona that the library has. A conflicting portrait of theirs is `picture`. */
  merge?: MergePreview & {
    /** What the app keeps beside the persona's own fields has changed, such as add-ons or stats. */
    hasOtherChanges: boolean;
  };
  picture?: { bytes: Uint8Array; mime: string; width: number; height: number };
}

const job = z.uuid();
const ids = z.array(personaId).min(1);
const options = exportOptions;
const { variant } = exportOptions.shape;

export const transferCalls = {
  /** `draft` is a plain one. `variant` says whose, as a variant is written afresh and not into the source. */
  "preview.build": call(
    z.object({ id: personaId, draft: personaDraft, variant, lens: z.string(), style: z.string().optional() }),
  ).returns<LensPreview>(),
  "source.kept": call(z.object({ id: personaId })).returns<KeptForSource | null>(),

  /** Asks for files or a folder; empty when the user cancels. */
  "import.pick": call(z.object({ kind: z.enum(["files", "folder"]) })).returns<Grant[]>(),
  /** With `only`, every copy that is not that persona's is left alone. */
  "import.run": call(
    z.object({ job, tokens: z.array(grantToken), only: personaId.optional() }),
  ).returns<ImportReport>(),
  /** Reads the same files again, to act on personas that were held back. An update with an open conflict stays held. */
  "import.choose": call(
    z.object({
      job,
      choice: z.enum(IMPORT_CHOICES),
      personas: z.array(z.object({ path: z.string(), key: z.string(), sides: sides.optional() })),
    }),
  ).returns<ImportReport>(),
  "import.cancel": call(z.object({ job })).returns<void>(),
  /** A closer look at one result of a job. `path` only picks among that job's results. */
  "import.look": call(z.object({ job, path: z.string(), key: z.string().optional() })).returns<CloserLook>(),
  /** Stores a plain picture of a job, for use as a portrait. */
  "import.portrait": call(z.object({ job, path: z.string() })).returns<MediaAsset>(),
  /** Gives the id of the sample to open. */
  "import.samples": call().returns<string>(),

  "export.targets": call(z.object({ ids })).returns<{
    names: string[];
    targets: PersonaTargetChoice[];
    variants: Pick<Variant, "id" | "name">[];
  }>(),
  "export.plan": call(z.object({ ids, target: z.string(), options })).returns<ExportPlan>(),
  /** The real files of one persona. Nothing is saved or linked. */
  "export.show": call(z.object({ id: personaId, target: z.string(), options })).returns<ShownFile[]>(),
  /** Puts the text of that file on the clipboard. */
  "export.copyFile": call(z.object({ id: personaId, target: z.string(), options })).returns<void>(),
  /** Asks where to save; null when the user cancels. */
  "export.save": call(z.object({ ids, target: z.string(), options })).returns<SavedExport | null>(),
  /** Shows the last saved export in the file manager. */
  "export.reveal": call().returns<void>(),
  "export.copyText": call(z.object({ id: personaId, variant })).returns<void>(),
  "export.dragOut": call(z.object({ id: personaId, variant })).returns<void>(),

  /** Asks for an install and gives its users' folders; `again` gives the last ones without asking. */
  "sillytavern.pick": call(z.object({ again: z.boolean() })).returns<Grant[]>(),
  /** `sides` are by persona id, or by key in the install. A persona with a conflict that has no side is not sent. */
  "sillytavern.plan": call(
    z.object({ ids, token: grantToken, options, sides: z.record(z.string(), sides).optional() }),
  ).returns<SendPlan>(),
  /** The picture that the install has under this key, as of the last plan. */
  "sillytavern.picture": call(z.object({ key: z.string() })).returns<CloserLook["picture"]>(),
  /** Makes the change last planned, and gives the folder of the backup. */
  "sillytavern.send": call().returns<string>(),
};

export interface TransferEvents {
  "import.progress": { job: string; files: number; personas: number; name: string };
}
