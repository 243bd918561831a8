/**
 * Stops the real app at 100 or more seeded moments while it saves and imports, and checks the library each time.
 * A frozen process leaves on disk exactly what a killed one does, and needs no new start, so by default only
 * every tenth round is a kill. `KILL_EVERY=1` kills in all of them.
 */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { hashOf } from "../electron/library/blobs.ts";
import { Library } from "../electron/library/library.ts";
import { storedVersion } from "../electron/library/persona-kind.ts";
import { seededRandom } from "../electron/library/testing/big-library.ts";
import { filesUnder } from "../electron/library/testing/search-files.ts";
import { expect, test } from "./support/test.ts";

const ROUNDS = 100;
const KILL_EVERY = process.platform === "win32" ? 1 : Number(process.env.KILL_EVERY ?? 10);
/** How many stops land in the middle of a write is up to the machine, so the rounds go on until this many have. */
const WRITES_CUT_SHORT = 11;
const LONGEST_RUN_MS = 120;

/** Runs in the page: saves and imports for as long as the app lives, and logs each that is confirmed. */
function keepBusy({ id, launch }) {
  const call = async (name, input) => {
    const outcome = await window.studio.invoke(name, input);
    if (!outcome.ok) throw new Error(outcome.message);
    return outcome.value;
  };
  async function save() {
    let { revision, draft } = await call("persona.load", { id });
    for (let count = Number(draft.body.name) + 1; ; count++) {
      // Every fifth text is much shorter, which adds a version to the history.
      const body = { name: `${count}`, content: `${count} `.repeat(count % 5 ? 2000 : 100) };
      ({ revision } = await call("persona.save", { id, draft: { body }, revision }));
      console.log(`saved ${count}`);
    }
  }
  async function importFiles() {
    for (let batch = 0; ; batch++) {
      const files = Array.from({ length: 12 }, (_, index) => {
        const name = `${launch}-${batch}-${index}`;
        const persona_descriptions = { [name]: { description: `${name} `.repeat(100).trim() } };
        return new File(
          [JSON.stringify({ personas: { [name]: name }, persona_descriptions })],
          `${name}.json`,
        );
      });
      const tokens = (await window.studio.grant(files)).value.map(({ token }) => token);
      const report = await call("import.run", { job: crypto.randomUUID(), tokens });
      for (const { personas } of report.files) console.log(`imported ${personas[0].id}`);
    }
  }
  for (const work of [save, importFiles]) work().catch((error) => console.log(`failed ${error}`));
}

async function expectWholeFile(home, file) {
  const bytes = readFileSync(join(home, file));
  if (file.startsWith("blobs")) return expect(await hashOf(bytes)).toBe(basename(file));
  const json = JSON.parse(bytes.toString());
  const { name, content } = file.startsWith("history") ? storedVersion.parse(json).draft.body : json.body;
  expect(content.trim()).toBe(`${name} `.repeat(Number(name) % 5 ? 2000 : 100).trim());
  for (const { blob } of (json.links ?? []).flatMap(({ escrow }) => escrow ?? [])) {
    expect(existsSync(join(home, "blobs", blob)), `the source of ${file}`).toBe(true);
  }
}

// A loss that shows only sometimes is what this looks for.
test.describe.configure({ retries: 0 });

test("every persona is its old or its new version, wherever the app is stopped", async ({ studio }) => {
  test.setTimeout(900_000);
  const random = seededRandom(4);
  const library = await Library.open(studio.home);
  const [id] = await library.add([{ body: { name: "0", content: "0 ".repeat(100) } }]);
  const confirmed = { saved: [0], imported: [], failed: [] };
  const checked = new Set();
  const interrupted = new Set();

  async function check() {
    const saved = Number(confirmed.saved.at(-1));
    const imported = [...confirmed.imported];
    const files = ["personas", "history", "blobs"].flatMap((folder) =>
      filesUnder(join(studio.home, folder)).map((file) => join(folder, file)),
    );
    for (const file of files.filter((file) => !checked.has(file))) {
      if (file.endsWith(".tmp")) interrupted.add(file);
      else await expectWholeFile(studio.home, file);
      if (basename(file) !== `${id}.json`) checked.add(file);
    }
    expect(await library.overview()).toMatchObject({ damaged: [], tags: [] });
    expect(Number((await library.get(id)).body.name)).toBeGreaterThanOrEqual(saved);
    const listed = new Set((await library.list()).map((persona) => persona.id));
    expect(imported.filter((importedId) => !listed.has(importedId))).toEqual([]);
    expect(confirmed.failed).toEqual([]);
  }

  for (let round = 1; ; round++) {
    if ((round - 1) % KILL_EVERY === 0) {
      const [saves, imports] = [confirmed.saved.length, confirmed.imported.length];
      studio.page.on("console", (message) => {
        const [kind, ...rest] = message.text().split(" ");
        confirmed[kind]?.push(rest.join(" "));
      });
      await studio.page.evaluate(keepBusy, { id, launch: round });
      await expect
        .poll(() => confirmed.saved.length > saves && confirmed.imported.length > imports, {
          intervals: [10],
        })
        .toBe(true);
    }
    await setTimeout(random(LONGEST_RUN_MS));
    if (round % KILL_EVERY) {
      studio.app.process().kill("SIGSTOP");
      await check().finally(() => studio.app.process().kill("SIGCONT"));
      continue;
    }
    await studio.kill();
    await check();
    if (round >= ROUNDS && interrupted.size >= WRITES_CUT_SHORT) break;
    // Waiting for a dead app's lock to go stale takes five seconds, so only the last start does it.
    for (const lock of ["library.lock", "import.lock"])
      rmSync(join(studio.home, lock), { recursive: true, force: true });
    await studio.start();
  }

  await studio.start();
  const { total } = await library.overview();
  await studio.command("new");
  await studio.page.getByRole("textbox", { name: "Name", exact: true }).fill("Survivor");
  await expect(studio.page.getByRole("option", { name: "Survivor" })).toHaveAttribute(
    "aria-setsize",
    `${total + 1}`,
  );
  console.log(
    `${confirmed.saved.at(-1)} saves, ${confirmed.imported.length} imports, ${interrupted.size} writes cut short`,
  );
});
