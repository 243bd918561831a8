/** Finds the users of a SillyTavern install, and whether its server is running. */
import { execFile } from "node:child_process";
import { readFile, readlink, realpath } from "node:fs/promises";
import { connect } from "node:net";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { compact } from "es-toolkit";
import { Wire } from "../../../../codecs/carriers/wire.ts";
import { parseYaml } from "../../../../codecs/carriers/yaml-text.ts";
import { SETTINGS_FILE, userFolders } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { messageOf, StudioError } from "../../../../shared/studio-error.ts";
import { diskFolder } from "../../../files/disk-folder.ts";
import { ifMissing, mapFiles, namesIn } from "../../../files/durable-files.ts";

const DEFAULT_PORT = 8000;
const CONNECT_MS = 1000;
/** Left to itself, PowerShell answers in the console's code page, which spoils any path that is not ASCII. */
const LIST_COMMAND_LINES =
  "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); (Get-CimInstance Win32_Process).CommandLine";

/** The install that named each user folder. A data root elsewhere on the disk has no way back to its port. */
const namedBy = new Map<string, string>();

async function usersIn(folder: string): Promise<string[]> {
  return (await userFolders(diskFolder(folder))).map((names) => join(folder, ...names));
}

export async function findUserFolders(path: string): Promise<string[]> {
  const folder = basename(path) === SETTINGS_FILE ? dirname(path) : path;
  const here = await usersIn(folder);
  // After `dataRoot` was changed, the old `data/` often stays behind, and SillyTavern no longer reads it.
  const dataRoot = (await readConfig(folder))?.get("dataRoot").text();
  const configured = dataRoot ? await usersIn(resolve(folder, dataRoot)).catch(ifMissing) : undefined;
  for (const user of configured ?? []) namedBy.set(user, resolve(folder));
  const users = configured?.length ? configured : here;
  if (users.length) return users;
  throw new StudioError(
    "not-an-install",
    "There is no SillyTavern data here. Choose the install's folder, or data/default-user inside it.",
  );
}

/** Docker's set-up keeps the configuration in a folder of its own. */
async function readConfig(root: string): Promise<Wire | undefined> {
  for (const path of [join(root, "config.yaml"), join(root, "config", "config.yaml")]) {
    const text = await readFile(path, "utf8").catch(ifMissing);
    if (text === undefined) continue;
    try {
      return new Wire(parseYaml(text));
    } catch (error) {
      throw new StudioError("not-an-install", `${path} cannot be read. ${messageOf(error)}`);
    }
  }
  return undefined;
}

/** The install's folder holds `data/`, or `public/` before 1.12. */
async function configuredInstall(
  userFolder: string,
): Promise<{ root: string; port: number; config: Wire } | undefined> {
  for (const root of compact([namedBy.get(userFolder), dirname(dirname(userFolder)), dirname(userFolder)])) {
    const config = await readConfig(root);
    if (config) return { root, config, port: config.get("port").number() ?? DEFAULT_PORT };
  }
  return undefined;
}

export async function areExtensionsOff(userFolder: string): Promise<boolean> {
  return (await configuredInstall(userFolder))?.config.get("extensions").get("enabled").flag() === false;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect({ host: "localhost", port, timeout: CONNECT_MS, autoSelectFamily: true });
  return new Promise<boolean>((answer) => {
    socket.on("connect", () => answer(true));
    for (const event of ["error", "timeout"]) socket.on(event, () => answer(false));
  }).finally(() => socket.destroy());
}

/** A server's command line. On Linux, its working folder and the data root configured there follow. */
async function runningServers(): Promise<string[]> {
  if (process.platform === "linux") {
    const pids = (await namesIn("/proc")).filter((name) => /^\d+$/.test(name));
    // Processes end, and other users' are closed to us.
    return compact(await mapFiles(pids, (pid) => describeIfServer(pid).catch(() => undefined)));
  }
  const [program, ...args] =
    process.platform === "win32"
      ? ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", LIST_COMMAND_LINES]
      : ["ps", "-axww", "-o", "command"];
  const { stdout } = await promisify(execFile)(program as string, args, {
    windowsHide: true,
    maxBuffer: 2 ** 25,
  });
  return stdout.split(/\r?\n/).filter(isServerCommand);
}

async function describeIfServer(pid: string): Promise<string | undefined> {
  const line = (await readFile(`/proc/${pid}/cmdline`, "utf8")).replaceAll("\0", " ");
  if (!isServerCommand(line)) return undefined;
  const folder = await readlink(`/proc/${pid}/cwd`);
  const dataRoot = (await readConfig(folder).catch(() => undefined))?.get("dataRoot").text();
  return [line, folder, resolve(folder, dataRoot ?? ".")].join(" ");
}

/** The word "sillytavern" alone is no sign: our own command has it, and so has any path into an install. */
export function isServerCommand(line: string): boolean {
  const runtime = /^("[^"]*|\S*)\b(node|bun|deno)(\.exe)?"?\s/i;
  const script = /[\s"\\/](server(-global)?\.js|bin[\\/]sillytavern)(\s|"|$)/i;
  return runtime.test(line) && script.test(line);
}

/** Windows takes a path in any letter case, and with either slash. */
export function namesPlace(line: string, place: string, platform = process.platform): boolean {
  const plain = (text: string): string =>
    platform === "win32" ? text.replaceAll("\\", "/").toLowerCase() : text;
  return ["/", " ", '"'].some((end) => `${plain(line)} `.includes(plain(place) + end));
}

/** A running server, or a tab left open on it, would save its own settings over ours. */
export async function assertStopped(userFolder: string): Promise<void> {
  const folder = await realpath(userFolder);
  // Where `data/` is a link, the configuration is beside the link.
  const install = (await configuredInstall(resolve(userFolder))) ?? (await configuredInstall(folder));
  const places = [
    dirname(folder),
    dirname(resolve(userFolder)),
    ...(install ? [await realpath(install.root)] : []),
  ];
  // A port can be given on the command line too, so the processes are checked as well.
  const isRunning = (await runningServers()).some((line) => places.some((place) => namesPlace(line, place)));
  const answers = !isRunning && install && (await isListening(install.port));
  if (!isRunning && !answers) return;
  const evidence = answers ? ` (port ${install.port} answers)` : "";
  throw new StudioError(
    "running",
    `SillyTavern is running${evidence}. Stop it and close its tabs first, or it will save over the change.`,
  );
}
