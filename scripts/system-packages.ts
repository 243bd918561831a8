/** What Electron and the tests need from a Linux system, by Debian's package names. */
import { execFileSync, spawnSync } from "node:child_process";
import { StudioError } from "../shared/studio-error.ts";

/** A Debian package, and a shell test that passes when what it provides is there. */
type Needs = Record<string, string>;

const program = (name: string): string => `command -v ${name}`;
const library = (file: string): string => `PATH=$PATH:/sbin ldconfig -p | grep ${file}`;
const font = (file: string): string => `fc-list | grep ${file}`;

const CJK = { "fonts-noto-cjk": font("NotoSansCJK") };

export const NEEDS = {
  window: {
    "libgtk-3-0": library("libgtk-3.so.0"),
    libnss3: library("libnss3.so"),
    libasound2: library("libasound.so.2"),
    libgbm1: library("libgbm.so.1"),
  },
  virtualDisplay: { xvfb: program("xvfb-run"), xauth: program("xauth") },
  tests: {
    ffmpeg: program("ffmpeg"),
    fontconfig: program("fc-list"),
    "fonts-noto-core": font("NotoSansArabic"),
    "fonts-noto-color-emoji": font("NotoColorEmoji"),
  },
  screenshots: CJK,
  // Their texts have Japanese words. With no font for a word, Chromium searches anew at every layout.
  bench: CJK,
  installed: { git: program("git") },
  wine: {
    wine: program("wine"),
    wine64: program("wineserver"),
    "binutils-mingw-w64-x86-64": program("x86_64-w64-mingw32-ld"),
  },
  installers: { fakeroot: program("fakeroot"), dpkg: program("dpkg-deb"), "p7zip-full": program("7za") },
} satisfies Record<string, Needs>;

function passes(test: string): boolean {
  return spawnSync("sh", ["-c", test], { stdio: "ignore" }).status === 0;
}

/** Ubuntu 24.04 and Debian 13 renamed some libraries. */
function currentNames(packages: string[]): string[] {
  return packages.map((name) => (passes(`apt-cache show ${name}t64`) ? `${name}t64` : name));
}

/** Installs what is missing as root; anyone else is given the command. */
export function ensureSystemPackages(needs: Needs): void {
  if (process.platform !== "linux") return;
  const missing = Object.entries(needs).flatMap(([name, test]) => (passes(test) ? [] : [name]));
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !passes(program("apt-get"))) {
    throw new StudioError(
      "missing-packages",
      `Some system packages are missing. On Debian or Ubuntu, install them with:\n  sudo apt-get update && sudo apt-get install -y ${currentNames(missing).join(" ")}`,
    );
  }
  console.error(`Installing ${missing.join(", ")}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const apt = (...args: string[]): unknown =>
    execFileSync("apt-get", ["-qq", ...args], { env, stdio: ["ignore", "ignore", "inherit"] });
  apt("update");
  apt("install", "-y", "--no-install-recommends", ...currentNames(missing));
}
