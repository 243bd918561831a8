import { execFile } from "node:child_process";
import { builtPath } from "../../electron/resources.ts";

export interface CliResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs the built command line on the library in `home`. Free of Playwright, so unit tests use it too. */
export function runCli(home: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<CliResult> {
  const options = { env: { ...process.env, PERSONA_STUDIO_HOME: home, ...env }, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [builtPath("cli.js"), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
}
