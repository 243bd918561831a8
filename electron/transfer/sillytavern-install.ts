/** Finds the users of a SillyTavern install, and whether its server is running. */
import { execFile } from "node:child_process";
import { readFile, readlink, realpath } from "node:fs/promises";
import { connect } from "node:net";
import { dirname, join, sep } from "node:path";
import { promisify } from "node:util";
import { Wire } from "../../codecs/carriers/wire.ts";
import { parseYaml } from "../../codecs/carriers/yaml-text.ts";
import { userFolders } from "../../codecs/sillytavern/data-folder.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { ifMissing, namesIn } from "../library/durable-files.ts";
import { diskFolder } from "./disk-folder.ts";

const DEFAULT_PORT = 8000;
const CONNECT_MS = 1000;

export async function findUserFolders(path: string): Promise<string[]> {
  const folders = await userFolders(diskFolder(path));
  if (folders.length) return folders.map((names) => join(path, ...names));
  throw new StudioError(
    "not-an-install",
    "There is no SillyTavern data here. Choose the install's folder, or data/default-user inside it.",
  );
}

/** The configuration sits beside `data/`, or beside `public/` before 1.12. */
async function configuredInstall(userFolder: string): Promise<{ root: string; port: number } | undefined> {
  for (const root of [dirname(dirname(userFolder)), dirname(userFolder)]) {
    const config = await readFile(join(root, "config.yaml"), "utf8").catch(ifMissing);
    if (config !== undefined)
      return { root, port: new Wire(parseYaml(config)).get("port").number() ?? DEFAULT_PORT };
  }
  return undefined;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect({ host: "localhost", port, timeout: CONNECT_MS, autoSelectFamily: true });
  return new Promise<boolean>((resolve) => {
    socket.on("connect", () => resolve(true));
    for (const event of ["error", "timeout"]) socket.on(event, () => resolve(false));
  }).finally(() => socket.destroy());
}

/** Each process's command line, followed on Linux by its working folder. */
async function commandLines(): Promise<string[]> {
  if (process.platform === "linux") {
    const describe = async (pid: string): Promise<string> =>
      `${(await readFile(`/proc/${pid}/cmdline`, "utf8")).replaceAll("\0", " ")} ${await readlink(`/proc/${pid}/cwd`)}`;
    const pids = (await namesIn("/proc")).filter((name) => /^\d+$/.test(name));
    // Processes end, and other users' are closed to us.
    return Promise.all(pids.map((pid) => describe(pid).catch(() => "")));
  }
  const [program, ...args] =
    process.platform === "win32"
      ? ["powershell.exe", "-NoProfile", "-Command", "(Get-CimInstance Win32_Process).CommandLine"]
      : ["ps", "-axww", "-o", "command"];
  const { stdout } = await promisify(execFile)(program as string, args, {
    windowsHide: true,
    maxBuffer: 2 ** 25,
  });
  return stdout.split(/\r?\n/);
}

/** A running server, or a tab left open on it, would save its own settings over ours. */
export async function assertStopped(userFolder: string): Promise<void> {
  const folder = await realpath(userFolder);
  const install = await configuredInstall(folder);
  // A port can be given on the command line too, so the processes are checked as well.
  const names = (line: string, place: string): boolean =>
    [sep, " ", '"'].some((end) => `${line} `.includes(place + end));
  const places = [dirname(folder), ...(install ? [install.root] : [])];
  const servers = (await commandLines()).filter((line) =>
    /^\S*\b(node|bun|deno)\b.*\b(server\.js|sillytavern)(\s|"|$)/i.test(line.replace(/^"[^"]*\\/, "")),
  );
  const isRunning = servers.some((line) => places.some((place) => names(line, place)));
  const answers = !isRunning && install && (await isListening(install.port));
  if (!isRunning && !answers) return;
  const evidence = answers ? ` (port ${install.port} answers)` : "";
  throw new StudioError(
    "running",
    `SillyTavern is running${evidence}. Stop it and close its tabs first, or it will save over the change.`,
  );
}
