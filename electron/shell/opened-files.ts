/** One instance per library, and the files that the system or a second start asks it to open. */
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { app } from "electron";

type Listener = (paths: string[]) => void;

function pathsOnCommandLine(): string[] {
  const operands = process.argv.slice(1).filter((argument) => !argument.startsWith("-"));
  // Run from source, the first operand is the app's own folder. Linux file managers pass URLs.
  return operands
    .slice(process.defaultApp ? 1 : 0)
    .map((operand) => (operand.startsWith("file://") ? fileURLToPath(operand) : resolve(operand)));
}

export class OpenedFiles {
  readonly #waiting = pathsOnCommandLine();
  #listener: Listener = (paths) => this.#waiting.push(...paths);

  /** False when a studio is already running on this library: it has been handed our files. */
  claimInstance(): boolean {
    // Sent as data, because Chromium reorders and extends the arguments that it forwards.
    if (!app.requestSingleInstanceLock({ paths: this.#waiting })) return false;
    app.on("second-instance", (_event, _argv, _folder, data) =>
      this.#listener((data as { paths: string[] }).paths),
    );
    app.on("open-file", (event, path) => {
      event.preventDefault();
      this.#listener([path]);
    });
    return true;
  }

  /** A second start with no files calls the listener with none. */
  listen(listener: Listener): void {
    this.#listener = listener;
    if (this.#waiting.length > 0) listener(this.#waiting.splice(0));
  }
}
