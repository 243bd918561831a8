import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pooledImaging } from "./worker-pool.ts";

/** Real processes, which do what the card's name says. */
function pool(timeoutMs?: number) {
  const folder = mkdtempSync(join(tmpdir(), "pool-"));
  writeFileSync(
    join(folder, "worker.cjs"),
    `process.on("message", ({ args: [{ name }] }) => {
      if (name === "crash") process.kill(process.pid, "SIGKILL");
      else if (name === "refuse") process.send({ ok: false, code: "not_a_picture", message: "No." });
      else if (name !== "hang") process.send({ ok: true, value: name });
    });`,
  );
  const exits = [];
  const imaging = pooledImaging(() => {
    const child = fork(join(folder, "worker.cjs"), { execArgv: [] });
    exits.push(once(child, "exit"));
    return Object.assign(child, { postMessage: child.send });
  }, timeoutMs);
  onTestFinished(() => {
    imaging.stop();
    rmSync(folder, { recursive: true });
  });
  const run = (...names) =>
    Promise.all(names.map((name) => imaging.drawCard({ name }).catch((error) => error.code)));
  return { imaging, run, exits };
}

test("a crash fails that job alone", async () => {
  const { run } = pool();
  expect(await run("a", "crash", "b", "refuse", "crash", "c")).toEqual([
    "a",
    "crashed",
    "b",
    "not_a_picture",
    "crashed",
    "c",
  ]);
});

test("a job that hangs is stopped with its process", async () => {
  const { run, exits } = pool(100);
  expect(await run("hang")).toEqual(["timed_out"]);
  expect(await exits[0]).toEqual([null, "SIGTERM"]);
});

test("workers are reused, and all end on stop", async () => {
  const { imaging, run, exits } = pool();
  await run("a", "b", "c", "d", "e");
  imaging.stop();
  expect(await Promise.all(exits)).toHaveLength(2);
});
