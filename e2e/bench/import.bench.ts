import { execFileSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { createWriteStream, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { expect, test } from "@playwright/test";
import { median, range } from "es-toolkit";
import { PNG } from "pngjs";
import yazl from "yazl";
import { makeCard, textChunk } from "../../codecs/carriers/png-text.ts";
import { twinCard } from "../../codecs/common/card-fields.ts";
import { report, timed } from "../support/bench.ts";
import { runCli } from "../support/cli.ts";

const ROUNDS = 3;
const TEXT = "Keeps the lighthouse, and a diary of every ship that did not come. ".repeat(15);

let scratch: string;
test.beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), "import-bench-"));
});
test.afterEach(() => rmSync(scratch, { recursive: true }));

/** Noise does not compress, so 500 x 500 pixels make a megabyte. */
function noisePng(): Buffer {
  const png = Object.assign(new PNG({ width: 500, height: 500 }), { data: randomBytes(1_000_000) });
  return PNG.sync.write(png, { deflateLevel: 0, filterType: 0 });
}

/** Times `work` on a folder that does not exist yet, with no earlier writes left to flush. */
async function timedInto(work: (folder: string) => unknown): Promise<number> {
  const folder = join(scratch, "destination");
  rmSync(folder, { recursive: true, force: true });
  execFileSync("sync");
  return timed(() => work(folder));
}

/** The whole command, from the start of its process to its exit. */
async function importAll(home: string, path: string, count: number, env = {}): Promise<string> {
  const { stdout, stderr } = await runCli(home, ["import", path, "--json"], env);
  expect(stdout.match(/"outcome": ?"added"/g)).toHaveLength(count);
  return stderr;
}

async function compare(...works: ((folder: string) => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (const _round of range(ROUNDS))
    for (const [index, work] of works.entries()) times[index].push(await timedInto(work));
  return times.map(median);
}

const seconds = (...times: number[]): string =>
  times.map((ms) => `${(ms / 1000).toFixed(2)} s`).join(" against ");

test("1,000 PNG cards of 1 MB", async () => {
  const cards = join(scratch, "cards");
  mkdirSync(cards);
  const picture = noisePng();
  for (const index of range(1000)) {
    const card = twinCard(randomUUID(), { body: { name: `Keeper ${index}`, content: TEXT } });
    writeFileSync(join(cards, `${index}.png`), makeCard(picture, [textChunk("chara", JSON.stringify(card))]));
  }
  const [imported, copied] = await compare(
    (home) => importAll(home, cards, 1000),
    (copy) => [execFileSync("cp", ["-R", cards, copy]), execFileSync("sync")],
  );
  report(
    "1,000 cards against a copy and sync",
    imported / copied,
    { atMost: 4 },
    { detail: seconds(imported, copied) },
  );
});

test("a backup of 10,000 personas", async () => {
  const importing = (count: number) => {
    const byKey = (value) => Object.fromEntries(range(count).map((index) => [`${index}.png`, value(index)]));
    const path = join(scratch, `personas-${count}.json`);
    const backup = {
      personas: byKey((index) => `Keeper ${index}`),
      persona_descriptions: byKey((index) => ({ description: `${index}. ${TEXT}`, position: 0 })),
    };
    writeFileSync(path, JSON.stringify(backup, null, 2));
    return (home: string) => importAll(home, path, count);
  };
  const [large, small] = await compare(importing(10_000), importing(1000));
  report("10,000 personas against 1,000", large / small, { atMost: 12 }, { detail: seconds(large, small) });
});

async function writeLargeArchive(path: string): Promise<void> {
  const zip = new yazl.ZipFile();
  const add = (name: string, pieces: Iterable<string | Buffer>): void =>
    zip.addReadStream(Readable.from(pieces, { objectMode: false }), name, { compress: false });
  const table = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const picture = noisePng();
  const images = range(1500).map(() => randomUUID());
  add("manifest.json", [JSON.stringify({ schemaVersion: 1, producer: "lumiverse" })]);
  const messages = Buffer.from(table(range(1000).map((id) => ({ id, content: TEXT }))));
  add("database/messages.ndjson", Array(500).fill(messages));
  add("database/images.ndjson", [table(images.map((id) => ({ id, filename: `${id}.png` })))]);
  const persona = (id: string) => ({ id, name: id, description: TEXT, subjective_pronoun: "", image_id: id });
  add("database/personas.ndjson", [table(images.slice(-10).map(persona))]);
  for (const id of images) add(`files/images/${id}.png`, [picture]);
  zip.end({ forceZip64Format: true });
  await pipeline(zip.outputStream, createWriteStream(path));
}

test("a 2 GB archive with ten personas", async () => {
  const path = join(scratch, "account.lvbak");
  await writeLargeArchive(path);
  const probe = join(scratch, "peak.cjs");
  writeFileSync(probe, 'process.on("exit", () => console.error("peak " + process.resourceUsage().maxRSS));');
  const printed = await importAll(join(scratch, "home"), path, 10, { NODE_OPTIONS: `--require "${probe}"` });
  const peakKiB = Number(/peak (\d+)/.exec(printed)?.[1]);
  const detail = `${(statSync(path).size / 1e9).toFixed(2)} GB`;
  report("Peak memory for the archive", (peakKiB * 1024) / 1e6, { atMost: 300 }, { unit: " MB", detail });
});
