import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { isPng } from "../../../codecs/carriers/png-chunks.ts";
import { makeCard, textChunk } from "../../../codecs/carriers/png-text.ts";
import { startsLikeZip } from "../../../codecs/carriers/zip.ts";
import { textChunks } from "../../../codecs/testing/visible-text.ts";
import { setField } from "../../../shared/persona/body-fields.ts";
import { exportPersonas } from "../../export/export.ts";
import { saveFiles } from "../../files/save-files.ts";
import { localImaging as imaging } from "../../imaging/imaging.ts";
import { importPaths } from "../../import/import.ts";
import { scratchFolder, scratchLibrary } from "../../library/testing/scratch-library.ts";
import { planSending } from "../apps/sillytavern/send.ts";
import { sampleInstall } from "../apps/sillytavern/testing/sample-install.ts";

/** Changes words wherever a file has them, as its app would: inside zips and PNG cards too. */
function replacedIn(bytes, from, to) {
  if (startsLikeZip(bytes))
    return zipSync(
      Object.fromEntries(
        Object.entries(unzipSync(bytes)).map(([name, inner]) => [name, replacedIn(inner, from, to)]),
      ),
    );
  if (!isPng(bytes)) return Buffer.from(Buffer.from(bytes).toString().replaceAll(from, to));
  return makeCard(
    bytes,
    textChunks(bytes).map(({ keyword, text }) => textChunk(keyword, text.replaceAll(from, to))),
  );
}

export function editFileAt(path, from, to) {
  writeFileSync(path, replacedIn(readFileSync(path), from, to));
}

/** A library, and short words for what a user does with it. */
export async function scene() {
  const library = await scratchLibrary();
  const services = { library, imaging };
  return {
    library,
    bring: async (paths, ...choices) =>
      (await importPaths(library, [paths].flat(), { choices: () => choices })).files.flatMap(
        ({ personas }) => personas,
      ),
    set: (id, fields) =>
      library.edit(id, (draft) => ({
        ...draft,
        body: Object.entries(fields).reduce((body, [path, value]) => setField(body, path, value), draft.body),
      })),
    bodyOf: async (id) => (await library.get(id)).body,
    portrait: async (path) => ({ role: "portrait", ref: await library.blobs.put(readFileSync(path)) }),
    async exportTo(target, ids, options = {}) {
      const folder = scratchFolder();
      const exported = await exportPersonas(services, [ids].flat(), target, options);
      const { paths, pathOf } = await saveFiles(folder, exported.files, "replace");
      await exported.link(pathOf);
      return { ...exported, paths, path: paths[0] };
    },
    async install() {
      const install = await sampleInstall(join(scratchFolder(), "SillyTavern"));
      return {
        ...install,
        descriptor: (key) => install.settings().power_user.persona_descriptions[key],
        change(edit) {
          const settings = install.settings();
          edit(settings.power_user);
          writeFileSync(join(install.user, "settings.json"), JSON.stringify(settings, null, 4));
        },
        async send(ids, side, options) {
          const { plan, apply } = await planSending(services, [ids].flat(), install.user, {
            ...options,
            sideOf: () => side,
          });
          await apply();
          return plan.changes;
        },
      };
    },
  };
}
