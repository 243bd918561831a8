/** The one place that finds, starts and stops ffmpeg and ffprobe. */
import { type ChildProcess, type ExecFileException, execFile } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism, constants, release, setPriority } from "node:os";
import { dirname, join } from "node:path";
import { attempt } from "es-toolkit";
import pLimit from "p-limit";
import { StudioError } from "../../../shared/studio-error.ts";
import { unpackedPath } from "../../resources.ts";
import { endWithUs } from "./reaper.ts";

export type Tool = "ffmpeg" | "ffprobe";

export interface ToolRun {
  signal?: AbortSignal;
  maxBytes: number;
}

export interface ToolOutput {
  stdout: Buffer;
  /** Errors only. A tool may log some and still succeed. */
  log: string;
  succeeded: boolean;
}

const DARWIN_OF_MACOS_14 = 23;

/** How many tools run at once, over all boards. */
export const LANES = Math.min(availableParallelism(), 4);
const lanes = pLimit(LANES);

/** A playlist named `.mp4` would make ffmpeg read other files, so only real containers are let in. */
export function inputArguments(path: string): string[] {
  return ["-protocol_whitelist", "file", "-format_whitelist", "mov,matroska", "-i", `file:${path}`];
}

export class Ffmpeg {
  readonly isBundled: boolean;
  readonly #directory: string | undefined;
  readonly #timeoutMs: number;

  /** `directory` holds the user's own ffmpeg and ffprobe, when they have chosen some. */
  constructor(directory?: string, timeoutMs = 120_000) {
    this.isBundled = !directory;
    this.#directory = directory;
    this.#timeoutMs = timeoutMs;
  }

  /** Rejects when the tool is missing, hangs, crashes or is cancelled. A refusal of its input is an output. */
  run(tool: Tool, args: string[], options: ToolRun): Promise<ToolOutput> {
    return lanes(() => this.#start(tool, args, options));
  }

  /** Refuses tools that are missing, or older than the options that we pass. */
  async check(): Promise<void> {
    for (const tool of ["ffmpeg", "ffprobe"] as const) {
      const { stdout, succeeded } = await this.run(tool, ["-version"], { maxBytes: 0 });
      if (!succeeded) throw this.#missing(tool);
      // A nightly build has no number, and passes.
      const version = Number(/ version n?(\d+\.\d+)/.exec(stdout.toString())?.[1]);
      if (version < 5.1)
        throw new StudioError("ffmpeg_old", `That ${tool} is ${version}; 5.1 or later is needed.`);
    }
  }

  #start(tool: Tool, args: string[], { signal, maxBytes }: ToolRun): Promise<ToolOutput> {
    signal?.throwIfAborted();
    if (
      this.isBundled &&
      process.platform === "darwin" &&
      Number.parseInt(release(), 10) < DARWIN_OF_MACOS_14
    )
      throw new StudioError(
        "ffmpeg_missing",
        "The ffmpeg that came with the studio needs macOS 14 or later. For clips, choose your own in Settings.",
      );
    const directory = this.#directory || bundledDirectory();
    if (!directory) throw this.#missing(tool);
    const libraries = this.isBundled && { LD_LIBRARY_PATH: directory, DYLD_LIBRARY_PATH: directory };
    return new Promise((resolve, reject) => {
      const child = execFile(
        join(directory, process.platform === "win32" ? `${tool}.exe` : tool),
        ["-v", "error", ...args],
        {
          encoding: "buffer",
          env: { ...process.env, ...libraries },
          killSignal: "SIGKILL",
          maxBuffer: Math.max(maxBytes, 1 << 20),
          timeout: this.#timeoutMs,
          windowsHide: true,
        },
        (error, stdout, stderr) => {
          signal?.removeEventListener("abort", kill);
          if (signal?.aborted) reject(signal.reason);
          else if (error && typeof error.code !== "number") reject(this.#explain(tool, error));
          else resolve({ stdout, log: stderr.toString(), succeeded: !error });
        },
      );
      // Not execFile's own `signal`, which sends SIGTERM: a stuck ffmpeg ignores that.
      const kill = (): boolean => child.kill("SIGKILL");
      signal?.addEventListener("abort", kill);
      endWithUs(child);
      giveWayToTyping(child);
      child.stdin?.end();
    });
  }

  #explain(tool: Tool, error: ExecFileException): StudioError {
    if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
      return new StudioError("video_output_limit", `${tool} gave far more output than a clip should need.`);
    }
    if (error.killed)
      return new StudioError("timed_out", `${tool} took too long on this clip and was stopped.`);
    if (error.signal) return new StudioError("crashed", `${tool} crashed on this clip (${error.signal}).`);
    return this.#missing(tool);
  }

  #missing(tool: Tool): StudioError {
    const advice = this.isBundled
      ? "No working copy came with this installation; choose your own in Settings."
      : `The folder chosen in Settings has no working copy: ${this.#directory}`;
    return new StudioError("ffmpeg_missing", `Clips need ${tool}, which is missing. ${advice}`);
  }
}

/** Decoding fills every core, and the window must still get one at once. The command line has no window. */
function giveWayToTyping({ pid }: ChildProcess): void {
  // The tool may have ended already.
  if (pid && process.versions.electron)
    attempt(() => setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL));
}

function bundledDirectory(): string | undefined {
  const abi = { linux: "-gnu", win32: "-msvc" }[process.platform as string] ?? "";
  const name = `@remotion/compositor-${process.platform}-${process.arch}${abi}`;
  const [, entry] = attempt(() => createRequire(import.meta.url).resolve(name));
  return entry ? unpackedPath(dirname(entry)) : undefined;
}
