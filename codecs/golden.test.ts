/** Pins what every target writes. After a change that is meant, run `vitest -u` and read the diff. */
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { asExportables, lorebooksOf } from "../electron/import/loose-personas.ts";
import { isPng } from "./carriers/png-chunks.ts";
import { startsLikeZip } from "./carriers/zip.ts";
import { TARGET_IDS } from "./registry.ts";
import { personasAt, sample } from "./testing/samples.ts";
import { textChunks } from "./testing/visible-text.ts";
import { completeDraft } from "./write/coverage.ts";
import { dryRun } from "./write/dry-run.ts";
import { writePersonas } from "./write/write.ts";

const NOW = new Date("2026-03-04T05:06:07.000Z");
const uuid = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

async function edited(path, name) {
  const found = (await personasAt(sample(path))).filter(({ draft }) => draft.body.name === name);
  const [{ draft, ...persona }] = asExportables(found);
  const sections = { ...draft.body.sections, quirks: 'Hums "{{user}}\'s song".\n\n灯台 <b>' };
  return {
    persona: { ...persona, draft: { ...draft, body: { ...draft.body, sections } } },
    lorebook: lorebooksOf(found),
  };
}

const PERSONAS = {
  "written-here": async () => ({ persona: { draft: completeDraft("full") } }),
  "from-rolecall": () => edited("rolecall/twin-card.png", "Tobiah Quill"),
  "from-sillytavern": () => edited("sillytavern/data", "Wren Halloway"),
  "from-lumiverse": () => edited("lumiverse/lumiverse-personas-2026-07-20.json", "Wren Halloway"),
  "from-marinara": () => edited("marinara/Juniper Vale.marinara.json", "Juniper Vale"),
};

/** Zips are opened and PNG text decoded; pixels depend on the encoder's version, so they are left out. */
function shown(name, bytes) {
  if (startsLikeZip(bytes))
    return Object.entries(unzipSync(bytes)).flatMap(([entry, inner]) => shown(`${name}/${entry}`, inner));
  const texts = isPng(bytes)
    ? textChunks(bytes).map(({ keyword, text }) => `${keyword}: ${text}`)
    : [Buffer.from(bytes).toString()];
  return [
    `--- ${name}`,
    ...texts.map((text) => text.replace(/iVBORw0KGgo[\w+/=]+/g, "PNG").replaceAll("\r", "␍")),
  ];
}

describe.each(Object.entries(PERSONAS))("%s", (name, load) => {
  test.each(TARGET_IDS)("%s", async (target) => {
    const { persona, lorebook } = await load();
    let count = 0;
    const { files, report, refused, cautions } = await writePersonas(
      target,
      [{ ...persona, id: uuid(0) }],
      {},
      {
        ...dryRun(NOW),
        newId: () => uuid(++count),
        lorebook,
      },
    );
    const lines = [
      ...files.flatMap((file) => shown(file.name, file.bytes)),
      "--- report",
      ...report.map(({ kind, field, message }) => `${kind} ${field}: ${message}`),
      ...refused.map(({ message }) => `refused: ${message}`),
      ...cautions.map((caution) => `caution: ${caution}`),
    ];
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`golden/${name}/${target}.txt`);
  });
});
