import type { Command } from "commander";
import { jsonOption } from "./output.ts";
import { ID_HELP } from "./persona-commands.ts";
import { variantOption } from "./variant-options.ts";

const actions = (): Promise<typeof import("./personas/variants.ts")> => import("./personas/variants.ts");

function subcommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).argument("<id>", ID_HELP).addOption(jsonOption());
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

  const variants = program.command("variants").description("named sets of differences from a persona's base");
  subcommand(variants, "add", "add a variant, which follows the base until it is changed")
    .argument("<name>")
    .action(async (id, name, flags) => (await actions()).create(id, name, flags));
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
}
