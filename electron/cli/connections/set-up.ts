import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { countOf } from "../../../shared/library/wording.ts";
import { plainHttpWarning } from "../../../shared/sync/address.ts";
import type { Connection } from "../../../shared/sync/connection.ts";
import {
  connect,
  connectableApps,
  disconnect,
  linkPersonas,
  listConnections,
  unlinkPersonas,
} from "../../use-cases/connections.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { type JsonFlag, printNote, printResult, shortId, usageError } from "../output.ts";
import { resolveIds, withStudio } from "../with-studio.ts";

const lineOf = ({ id, app, place, user, version }: Connection): string =>
  `${shortId(id)}  ${[app, version].filter(Boolean).join(" ").padEnd(18)}${place}${user ? ` as ${user}` : ""}`;

async function ask(question: string, missing: string, isSecret = false): Promise<string> {
  if (!process.stdin.isTTY) throw usageError(missing);
  process.stderr.write(question);
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  try {
    return await terminal.question("");
  } finally {
    terminal.close();
    if (isSecret) process.stderr.write("\n");
  }
}

export async function connectApp(
  typed: string,
  place: string,
  flags: JsonFlag & { user?: string },
): Promise<void> {
  const studio = workbench();
  const app = (await connectableApps(studio)).find(({ id }) => id === typed.trim().toLowerCase());
  const warning = app?.reachedBy === "address" && plainHttpWarning(place);
  if (warning) printNote(`warning: ${warning}`);
  const signIn = app?.needsSignIn && {
    user: flags.user ?? (await ask("User name: ", `${app.label} needs --user.`)),
    password:
      studio.env.PERSONA_STUDIO_APP_PASSWORD ||
      (await ask("Password: ", "Put the password in PERSONA_STUDIO_APP_PASSWORD.", true)),
  };
  printResult(flags, await connect(studio, { app: typed, place, user: flags.user, ...signIn }), lineOf);
}

export async function list(flags: JsonFlag): Promise<void> {
  printResult(
    flags,
    await listConnections(workbench()),
    (all) => all.map(lineOf).join("\n") || 'Nothing is connected. See "connect --help".',
  );
}

export function disconnectApp(connection: string, flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) =>
    printResult(flags, await disconnect(studio, { connection }), ({ place }) => `Disconnected ${place}.`),
  );
}

export function link(typed: string[], flags: JsonFlag & { to: string; variant?: string }): Promise<void> {
  return withStudio(async (studio) => {
    const ids = await resolveIds(studio, typed);
    const { id: connection, place } = await linkPersonas(studio, {
      connection: flags.to,
      ids,
      variant: flags.variant,
    });
    printResult(
      flags,
      ids.map((id) => ({ connection, id })),
      () => `Linked ${countOf(ids.length)} to ${place}. "sync" brings them in step.`,
    );
  });
}

export function unlink(typed: string[], flags: JsonFlag & { from: string }): Promise<void> {
  return withStudio(async (studio) => {
    const ids = await resolveIds(studio, typed);
    const { id: connection, place } = await unlinkPersonas(studio, { connection: flags.from, ids });
    printResult(
      flags,
      ids.map((id) => ({ connection, id })),
      () => `Unlinked ${countOf(ids.length)} from ${place}.`,
    );
  });
}
