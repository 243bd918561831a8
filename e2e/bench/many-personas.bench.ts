import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { omit } from "es-toolkit";
import { migrationBackup } from "../../electron/library/formats/migrate.ts";
import { report } from "../support/bench.ts";
import { runCli } from "../support/cli.ts";
import {
  compare,
  expectSound,
  importAll,
  scratchPaths,
  seconds,
  TEXT,
  type Work,
  writeSillyTavernBackup,
} from "./commands.ts";

const scratch = scratchPaths();

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));
const recordsIn = (home: string) =>
  readdirSync(join(home, "personas")).map((name) => readJson(home, "personas", name));

/** The same library in the shape of `fixtures/library-format-1`, as the first release would have imported it. */
function writeAsFormat1(home: string, older: string): void {
  mkdirSync(join(older, "personas"), { recursive: true });
  cpSync(join(home, "blobs"), join(older, "blobs"), { recursive: true });
  writeFileSync(join(older, "library.json"), JSON.stringify({ format: 1 }));
  for (const record of recordsIn(home)) {
    const [{ format, key, identity, fingerprint, base, escrow }] = record.links;
    const source = { ...omit(escrow, ["keptAt"]), key, imported: base, sourceId: identity, fingerprint };
    const old = { ...omit(record, ["links"]), schemaVersion: "1", original: { [format]: source } };
    writeFileSync(join(older, "personas", `${record.id}.json`), JSON.stringify(old, null, 2));
  }
}

test("importing and migrating 10,000 personas", async () => {
  const importing = (count: number): Work => {
    const backup = writeSillyTavernBackup(scratch(`personas-${count}.json`), count);
    return { run: (home) => importAll(home, backup, count) };
  };
  const older = scratch("format-1");
  const migrating: Work = {
    prepare: (home) => cpSync(older, home, { recursive: true }),
    // Any command migrates first, and this one has next to nothing to do afterwards.
    run: async (home) => expect((await runCli(home, ["lorebooks", "list"])).code).toBe(0),
    async verify(home) {
      expect(readJson(home, "library.json")).toEqual({ format: 2 });
      expect(existsSync(migrationBackup(home, 1))).toBe(true);
      const isWhole = ({ schemaVersion, body, links }) =>
        schemaVersion === "2" &&
        body.content.includes(TEXT.trim()) &&
        links[0].base.body.content === body.content;
      expect(recordsIn(home).filter(isWhole)).toHaveLength(10_000);
      await expectSound(home);
    },
  };
  const [large, small, migrated] = await compare(
    scratch("home"),
    { ...importing(10_000), verify: (home) => writeAsFormat1(home, older) },
    importing(1000),
    migrating,
  );
  report(
    "Importing 10,000 personas against 1,000",
    large / small,
    { atMost: 12 },
    { detail: seconds(large, small) },
  );
  const detail = seconds(migrated, large);
  report("Migrating 10,000 personas against importing them", migrated / large, { atMost: 1.5 }, { detail });
});

test("exporting 3,000 ids", async () => {
  const [library, out] = [scratch("library"), (home: string) => join(home, "exported")];
  const exporting = async (count: number): Promise<Work> => {
    // Each has a library of its own size, so that work on the whole library for each id would show.
    const own = `${library}-${count}`;
    await importAll(own, writeSillyTavernBackup(scratch("personas.json"), count), count);
    const ids = recordsIn(own).map(({ id }) => id.slice(0, 13));
    return {
      prepare: (home) => cpSync(own, home, { recursive: true }),
      run: async (home) =>
        expect(
          (await runCli(home, ["export", ...ids, "--to", "rolecall-json", "--out", out(home)])).code,
        ).toBe(0),
      verify(home) {
        const texts = readdirSync(out(home)).map((name) => readFileSync(join(out(home), name), "utf8"));
        expect(new Set(texts.filter((text) => text.includes(TEXT.trim()))).size).toBe(count);
        expect(recordsIn(home).filter(({ links }) => links.length === 2)).toHaveLength(count);
      },
    };
  };
  const [many, few] = await compare(scratch("home"), await exporting(3000), await exporting(300));
  report("Exporting 3,000 ids against 300", many / few, { atMost: 10 }, { detail: seconds(many, few) });
});
