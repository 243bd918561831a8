import { type Command, InvalidArgumentError } from "commander";
import { jsonOption } from "./output.ts";
import { ID_HELP } from "./persona-commands.ts";
import { variantOption } from "./variant-options.ts";

const actions = (): Promise<typeof import("./personas/variants.ts")> => import("./personas/variants.ts");
const portraitActions = (): Promise<typeof import("./personas/portraits.ts")> =>
  import("./personas/portraits.ts");

function subcommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).argument("<id>", ID_HELP).addOption(jsonOption());
}

function position(typed: string): number {
  if (!/^\d{1,6}$/.test(typed)) throw new InvalidArgumentError("A position is a whole number, from 1.");
  return Number(typed);
}

function addPortraitCommands(program: Command): void {
  const portraits = program
    .command("portraits")
    .description("pictures for the base and its variants to choose from");
  const help = 'its label, or its number in "show"';
  subcommand(portraits, "add", "add a picture to choose from")
    .argument("<label>")
    .argument("<file>")
    .action(async (id, label, file, flags) => (await portraitActions()).add(id, label, file, flags));
  subcommand(portraits, "use", "have the base or a variant use one")
    .argument("<portrait>", help)
    .addOption(variantOption())
    .action(async (id, portrait, flags) => (await portraitActions()).choose(id, portrait, flags));
  subcommand(portraits, "remove", "remove one; a variant that used it follows the base again")
    .argument("<portrait>", help)
    .action(async (id, portrait, flags) => (await portraitActions()).remove(id, portrait, flags));
}

export function addVariantCommands(program: Command): void {
  const blocks = program.command("blocks").description("text that can be switched on and off");
  subcommand(blocks, "add", "add a block; with --variant, it is on in that variant alone")
    .argument("<label>")
    .argument("<text>")
    .option("--off", "add it switched off")
    .option("--group <name>", "the group to put it in")
    .option("--one-of", "only one block of that group is on at a time")
    .addOption(variantOption())
    .action(async (id, label, text, flags) => (await actions()).add(id, label, text, flags));
  for (const state of ["on", "off"]) {
    subcommand(blocks, state, `switch a block ${state}`)
      .argument("<label>")
      .addOption(variantOption())
      .action(async (id, label, flags) => (await actions()).switchTo(state === "on", id, label, flags));
  }
  subcommand(blocks, "set", "change a block, for the base and every variant")
    .argument("<label>")
    .option("--label <label>", "its new label")
    .option("--text <text>", "its new text")
    .option("--group <name>", "the group to put it in; empty text for none")
    .option("--one-of", "only one block of its group is on at a time")
    .option("--no-one-of", "any number of them can be on")
    .option("--position <number>", "its place among the blocks, from 1", position)
    .option("--shared", "let other personas have it too")
    .option("--no-shared", "stop sharing it, and keep a copy here")
    .action(async (id, label, flags) => (await actions()).change(id, label, flags));
  subcommand(blocks, "add-shared", "add a block that another persona shares")
    .argument("<label>")
    .addOption(variantOption())
    .action(async (id, label, flags) => (await actions()).addShared(id, label, flags));
  subcommand(blocks, "remove", "remove a block from the base and every variant; it goes to history")
    .argument("<label>")
    .action(async (id, label, flags) => (await actions()).remove(id, label, flags));

  const variants = program.command("variants").description("named sets of differences from a persona's base");
  subcommand(variants, "add", "add a variant, which follows the base until it is changed")
    .argument("<name>")
    .action(async (id, name, flags) => (await actions()).create(id, name, flags));
  subcommand(variants, "rename", "rename a variant")
    .argument("<name>")
    .argument("<new-name>")
    .action(async (id, name, newName, flags) => (await actions()).rename(id, name, newName, flags));
  subcommand(variants, "reset", "have fields of a variant follow the base again")
    .argument("<name>")
    .argument("<field...>", "such as content, or blocks.LABEL for a block's switch")
    .action(async (id, name, fields, flags) => (await actions()).reset(id, name, fields, flags));
  subcommand(variants, "remove", "remove a variant; it goes to history")
    .argument("<name>")
    .action(async (id, name, flags) => (await actions()).discard(id, name, flags));
  subcommand(
    variants,
    "adopt",
    "turn another persona into a variant, links included; it then goes to the trash",
  )
    .argument("<other>", ID_HELP)
    .argument("<name>")
    .action(async (id, other, name, flags) => (await actions()).adopt(id, other, name, flags));
  subcommand(variants, "split", "make a persona of its own of a variant, links included")
    .argument("<name>")
    .action(async (id, name, flags) => (await actions()).split(id, name, flags));

  addPortraitCommands(program);
}
