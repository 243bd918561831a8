import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { attempt } from "es-toolkit";

/**
 * A folder with an ffmpeg and an ffprobe that hang and ignore SIGTERM, or crash on a file named `crash`.
 * `running` lists the hung ones that are still alive.
 */
export async function stuckTools(folder: string) {
  const script = `#!/bin/sh
case "$*" in
  *-version) echo "ffmpeg version 7.1"; exit ;;
  */crash.*) kill -SEGV $$ ;;
esac
trap '' TERM
echo $$ >> "$(dirname "$0")/pids"
exec sleep 300
`;
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "pids"), "");
  for (const tool of ["ffmpeg", "ffprobe"]) await writeFile(join(folder, tool), script, { mode: 0o755 });
  const running = () => (readFileSync(join(folder, "pids"), "utf8").match(/\d+/g) ?? []).filter(isAlive);
  return { folder, running };
}

/** In a container nothing may reap an orphan, which then lingers as a zombie. */
function isAlive(pid: string): boolean {
  const [, stat] = attempt(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  return stat ? !stat.includes(") Z") : !attempt(() => process.kill(Number(pid), 0))[0];
}
