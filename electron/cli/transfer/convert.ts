import { asPortrait, type FoundPortrait, withPortrait } from "../../../codecs/read/found.ts";
import { ORIGINAL } from "../../../codecs/registry.ts";
import { writePersonas } from "../../../codecs/write/write.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { asExported, exportContext } from "../../export/export.ts";
import { readWithinLimit } from "../../files/disk-folder.ts";
import { localImaging } from "../../imaging/imaging.ts";
import { asExportables, blobsOf } from "../../import/loose-personas.ts";
import { usageError } from "../output.ts";
import { choosePersona, personasIn } from "./choose.ts";
import { checkTarget, deliver, type ExportFlags } from "./deliver.ts";
import { parseAssignment } from "./set-field.ts";

interface ConvertFlags extends ExportFlags {
  persona?: string;
  set?: string[];
  portrait?: string;
  asPersona?: boolean;
}

function readPortrait(path: string): FoundPortrait {
  try {
    return asPortrait(readWithinLimit(path));
  } catch (cause) {
    throw new StudioError("bad-portrait", `${path}: ${messageOf(cause)}`, { cause });
  }
}

export async function convert(paths: string[], flags: ConvertFlags): Promise<void> {
  checkTarget(flags);
  const assignments = (flags.set ?? []).map(parseAssignment);
  const portrait = flags.portrait === undefined ? undefined : readPortrait(flags.portrait);
  const all = await personasIn(paths, flags.asPersona);
  const chosen = flags.persona === undefined || !all.length ? all : [choosePersona(all, flags.persona)];
  const sharesFile = new Set(chosen.map(({ source }) => source.bytes)).size < chosen.length;
  if (flags.to === ORIGINAL && sharesFile && (assignments.length || portrait)) {
    throw usageError("The file holds several personas. Say which to edit with --persona.");
  }

  const blobs = blobsOf(chosen);
  if (portrait) blobs.set(portrait.hash, portrait.bytes);
  const personas = asExportables(chosen).map((persona) => {
    const draft = {
      ...persona.draft,
      body: assignments.reduce((body, assign) => assign(body), persona.draft.body),
    };
    return { ...persona, draft: portrait ? withPortrait(draft, portrait) : draft };
  });
  const context = exportContext(localImaging, async (hash) => blobs.get(hash) as Uint8Array);
  await deliver(asExported(await writePersonas(flags.to, personas, flags, context)), flags);
}
