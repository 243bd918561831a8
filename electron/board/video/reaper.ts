/**
 * A process that is killed outright runs no exit hook, and ffmpeg would go on without it. So a shell is told
 * which tools are running, and kills them when its input closes, as it does however we end.
 * Windows needs none: there, Node's children are in a job that ends with it.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { noop, once } from "es-toolkit";

const SCRIPT = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -KILL $pids';

const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

const reaper = once(() => {
  // Detached, or Ctrl+C would end it before its work.
  const shell = spawn("/bin/sh", ["-c", SCRIPT], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  shell.on("error", noop).unref();
  return shell.stdin.on("error", noop);
});

export function endWithUs(child: ChildProcess): void {
  if (!child.pid) return;
  running.add(child);
  tellReaper();
  // At once, since the system may give its number to another process.
  child.once("exit", () => {
    running.delete(child);
    tellReaper();
  });
}

function tellReaper(): void {
  if (process.platform !== "win32") reaper().write(`${[...running].map(({ pid }) => pid).join(" ")}\n`);
}
