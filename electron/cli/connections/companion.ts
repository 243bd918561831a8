import type { CompanionState } from "../../../shared/sync/connection.ts";
import {
  companionState,
  findUsualPlaces,
  installCompanion,
  removeCompanion,
} from "../../use-cases/companions.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { type JsonFlag, printNote, printResult } from "../output.ts";

const ACTIONS = { status: companionState, install: installCompanion, remove: removeCompanion };

const STATES: Record<CompanionState["state"], string> = {
  absent: "is not installed",
  outdated: 'is out of date. "extension install" updates it',
  current: "is installed and up to date",
};

export async function extension(
  action: keyof typeof ACTIONS,
  connection: string,
  flags: JsonFlag,
): Promise<void> {
  const found = await ACTIONS[action](workbench(), { connection });
  printResult(flags, found, () =>
    found ? `${found.label} ${STATES[found.state]}.` : "This app needs no extension.",
  );
  if (found?.advice) printNote(`note: ${found.advice}`);
}

export async function findApps(flags: JsonFlag): Promise<void> {
  printResult(
    flags,
    await findUsualPlaces(workbench()),
    (all) => all.map(({ app, place }) => `${app}  ${place}`).join("\n") || "No app is in its usual folders.",
  );
}
