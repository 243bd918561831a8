import { convertPersonas } from "../../use-cases/loose-files.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { parseAssignments } from "../parse-assignments.ts";
import { choosePersona, personasIn } from "./choose.ts";
import { checkTarget, deliver, type ExportFlags } from "./deliver.ts";

interface ConvertFlags extends ExportFlags {
  persona?: string;
  set?: string[];
  portrait?: string;
  asPersona?: boolean;
  textFiles?: boolean;
}

export async function convert(paths: string[], flags: ConvertFlags): Promise<void> {
  checkTarget(flags);
  const assignments = parseAssignments(flags.set ?? []);
  const all = await personasIn(paths, flags);
  const personas = flags.persona === undefined || !all.length ? all : [choosePersona(all, flags.persona)];
  const request = { personas, target: flags.to, options: flags, assignments, portraitPath: flags.portrait };
  await deliver(await convertPersonas(workbench(), request), flags);
}
