import { execFileSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { createWriteStream, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { expect, test } from "@playwright/test";
import { range } from "es-toolkit";
import { PNG } from "pngjs";
import yazl from "yazl";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { makeCard, textChunk } from "../../codecs/carriers/png-text.ts";
import { twinCard } from "../../codecs/common/card-fields.ts";
import { mapFiles, writeDurably } from "../../electron/files/durable-files.ts";
import { report } from "../support/bench.ts";
import { compare, expectSound, importAll, scratchPaths, seconds, TEXT } from "./commands.ts";

const scratch = scratchPaths();

/** Noise does not compress, so 500 x 500 pixels make a megabyte. */
function noisePng(): Buffer {
  const png = Object.assign(new PNG({ width: 500, height: 500 }), { data: randomBytes(1_000_000) });
  return PNG.sync.write(png, { deflateLevel: 0, filterType: 0 });
}

/** The least that an import must do to outlast a power cut: each card under its hash, and a small record for it. */
function storeUnread(cards: string, home: string): Promise<unknown> {
  return mapFiles(readdirSync(cards), async (name) => {
    const bytes = readFileSync(join(cards, name));
    await writeDurably(join(home, "blobs", sha256(bytes)), bytes);
    await writeDurably(join(home, "personas", name), TEXT);
  });
}

test("1,000 PNG cards of 1 MB", async () => {
  const cards = scratch("cards");
  mkdirSync(cards);
  const picture = noisePng();
  for (const index of range(1000)) {
    const card = twinCard(randomUUID(), { body: { name: `Keeper ${index}`, content: TEXT } });
    writeFileSync(join(cards, `${index}.png`), makeCard(picture, [textChunk("chara", JSON.stringify(card))]));
  }
  const [imported, copied, stored] = await compare(
    scratch("destination"),
    {
      run: (home) => importAll(home, cards, 1000),
      async verify(home) {
        expect(readdirSync(join(home, "blobs"))).toHaveLength(1000);
        await expectSound(home);
      },
    },
    { run: (copy) => [execFileSync("cp", ["-R", cards, copy]), execFileSync("sync")] },
    { run: (home) => storeUnread(cards, home) },
  );
  const detail = seconds(imported, copied);
  report("1,000 cards against a copy and sync", imported / copied, { atMost: 2 }, { detail });
  console.log(`Only hashing and storing them, against the copy: ${seconds(stored, copied)}`);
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
  const path = scratch("account.lvbak");
  await writeLargeArchive(path);
  const probe = scratch("peak.cjs");
  writeFileSync(probe, 'process.on("exit", () => console.error("peak " + process.resourceUsage().maxRSS));');
  const printed = await importAll(scratch("home"), path, 10, { NODE_OPTIONS: `--require "${probe}"` });
  const peakKiB = Number(/peak (\d+)/.exec(printed)?.[1]);
  const detail = `${(statSync(path).size / 1e9).toFixed(2)} GB`;
  report("Peak memory for the archive", (peakKiB * 1024) / 1e6, { atMost: 300 }, { unit: " MB", detail });
});
