import type { Command } from "commander";
import { type JsonFlag, jsonOption } from "./output.ts";

export function addImagesCommands(program: Command): void {
  const actions = (): Promise<typeof import("./images/actions.ts")> => import("./images/actions.ts");
  const images = program.command("images").description("manage a persona's image board");

  images
    .command("set")
    .description("give a persona an image folder; in a terminal, asks for what is missing")
    .argument("[id]", "the persona's id, or the start of it")
    .argument("[dir]", "a folder of pictures and clips, with the persona's looks in appearance/")
    .addOption(jsonOption())
    .action(async (id: string | undefined, dir: string | undefined, flags: JsonFlag) =>
      (await actions()).setImages(id, dir, flags),
    );

  images
    .command("clear")
    .description("forget a persona's image folder; no file is deleted")
    .argument("<id>", "the persona's id, or the start of it")
    .addOption(jsonOption())
    .action(async (id: string, flags: JsonFlag) => (await actions()).clearImages(id, flags));

  images
    .command("status")
    .description("build a board and list what a model would get, with the reason for each file left out")
    .argument("[id]", "the persona's id, or the start of it")
    .option("--dir <dir>", "any folder, in place of a persona's")
    .addOption(jsonOption())
    .action(async (id: string | undefined, flags: JsonFlag & { dir?: string }) =>
      (await actions()).showImages(id, flags),
    );
}
