import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { median, range } from "es-toolkit";
import { report, timed } from "../support/bench.ts";
import { runCli } from "../support/cli.ts";
import { marinara } from "../support/connections.ts";

const [PERSONAS, ROUNDS] = [1000, 7];
const TEXT = "Keeps the lighthouse, and a diary of every ship that did not come. ".repeat(30);

/** Every file of the library but its caches and the time of the last sync. */
function filesOf(home: string): string[] {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter(
      (entry) => entry.isFile() && !entry.parentPath.includes("cache") && !entry.name.endsWith(".synced"),
    )
    .map(({ parentPath, name }) => `${name} ${statSync(join(parentPath, name)).mtimeMs}`);
}

test("a sync of 1,000 linked personas with no change", async () => {
  const [home, app] = [mkdtempSync(join(tmpdir(), "sync-bench-")), await marinara()];
  const list = `${app.server.url}/api/characters/personas`;
  const avatar = readFileSync("fixtures/samples/rolecall/twin-card.png", "base64");
  for (const index of range(PERSONAS))
    await app.add({ name: `Keeper ${index}`, description: `${index}. ${TEXT}` });
  for (const { id } of await app.list())
    await fetch(`${list}/${id}/avatar`, { method: "POST", body: JSON.stringify({ avatar }) });
  for (const args of [["connect", "marinara", app.server.url], ["pull", "marinara"], ["sync"], ["list"]])
    expect((await runCli(home, args)).code).toBe(0);

  const before = filesOf(home);
  app.server.requests.length = 0;
  const bareListing = `fetch("${list}/list").then((answer) => answer.json())`;
  const times: Record<string, number[]> = { sync: [], bare: [] };
  for (const _round of range(ROUNDS)) {
    times.sync.push(
      await timed(async () =>
        expect((await runCli(home, ["sync", "--json"])).stdout.match(/"same"/g)).toHaveLength(PERSONAS),
      ),
    );
    times.bare.push(
      await timed(async () => {
        await promisify(execFile)(process.execPath, ["-e", bareListing]);
        await runCli(home, ["list", "--json"]);
      }),
    );
  }
  expect(filesOf(home)).toEqual(before);
  expect(new Set(app.server.requests)).toEqual(
    new Set(["GET /api/characters/personas/list", "GET /api/lorebooks"]),
  );
  const [sync, bare] = [median(times.sync), median(times.bare)];
  const detail = `${Math.round(sync)} against ${Math.round(bare)} ms`;
  report("A sync with no change against a bare listing and list", sync / bare, { atMost: 3 }, { detail });
  app.server.close();
  rmSync(home, { recursive: true });
});
