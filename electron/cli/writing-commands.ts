import { type Command, InvalidArgumentError, Option } from "commander";
import { jsonOption } from "./output.ts";
import { ID_HELP } from "./persona-commands.ts";

const VARIANT_HELP = "a variant's name or id";

const text = (): Promise<typeof import("./writing/text.ts")> => import("./writing/text.ts");
const own = (): Promise<typeof import("./writing/templates.ts")> => import("./writing/templates.ts");
const paste = (): Promise<typeof import("./writing/sites.ts")> => import("./writing/sites.ts");

function parseBudget(typed: string): number {
  if (/^\d{1,9}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError("A budget is a whole number, or 0 for none.");
}

const add = (parent: Command, usage: string, description: string): Command =>
  parent.command(usage).description(description).addOption(jsonOption());

function addTemplateCommands(templates: Command): void {
  add(templates, "list", "list the built-in templates and your own").action(async (flags) =>
    (await own()).list(flags),
  );
  add(templates, "use <template> <name>", "add a persona that starts from a template")
    .option("--first-person", "write “I am”, in a built-in template")
    .action(async (template, name, flags) => (await own()).use(template, name, flags));
  add(templates, "save <id> <name>", "keep a persona's text, sections and blocks as a template")
    .option("--variant <name>", VARIANT_HELP)
    .action(async (id, name, flags) => (await own()).save(id, name, flags));
  add(templates, "rename <template> <name>", "rename one of your own").action(async (template, name, flags) =>
    (await own()).rename(template, name, flags),
  );
  add(templates, "delete <template>", "delete one of your own").action(async (template, flags) =>
    (await own()).remove(template, flags),
  );
}

function addSiteCommands(sites: Command): void {
  add(sites, "list", "list your sites").action(async (flags) => (await paste()).list(flags));
  add(sites, "set <site>", "add a site, or change one")
    .option("--budget <number>", "the most that its box takes; 0 for no limit", parseBudget)
    .addOption(new Option("--unit <unit>", "what the budget counts").choices(["characters", "tokens"]))
    .addOption(new Option("--layout <layout>").choices(["prose", "lines", "brackets"]))
    .addOption(new Option("--macros <form>").choices(["kept", "spelled-out"]))
    .option("--name <name>", "rename it")
    .action(async (site, flags) => (await paste()).set(site, flags));
  add(sites, "delete <site>", "delete a site").action(async (site, flags) =>
    (await paste()).remove(site, flags),
  );
}

export function addWritingCommands(program: Command): void {
  add(program, "split", "show a persona's text sorted into sections, details and blocks")
    .argument("<id>", ID_HELP)
    .option("--variant <name>", VARIANT_HELP)
    .option("--apply", "save the result; the old text goes to history")
    .action(async (id, flags) => (await text()).split(id, flags));

  add(program, "replace <find> <replacement>", "show where plain text would be replaced")
    .argument("[id...]", "the personas (default: the whole library)")
    .option("--match-case", "tell capitals from small letters")
    .option("--whole-word", "match whole words only")
    .option("--skip <hit...>", "leave these hits out")
    .option("--apply", "replace it; the old text goes to history")
    .action(async (find, replacement, ids, flags) => (await text()).replace(find, replacement, ids, flags));

  add(program, "paste", "print a persona's text for a site's paste box, and count it against the budget")
    .argument("<id>", ID_HELP)
    .requiredOption("--site <site>", 'a site from "sites set"')
    .option("--variant <name>", VARIANT_HELP)
    .option("--copied", "remember this text as the last one copied")
    .action(async (id, flags) => (await paste()).print(id, flags));

  addTemplateCommands(program.command("templates").description("starting points for a persona"));
  addSiteCommands(program.command("sites").description("sites that have only a paste box"));
}
