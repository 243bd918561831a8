import { type Command, Option } from "commander";
import { BOARD_ROLES, type BoardRole } from "../../shared/board/board.ts";
import type { UseFlags } from "./images/actions.ts";
import { type JsonFlag, jsonOption } from "./output.ts";

const FILES = "each one's name, or its path within the folder";
const CHANGES = {
  choose: "put exactly these files on the board, in this order, and leave out the others",
  "leave-out": "keep files off the board; they stay in the folder",
  remove: "remove files from a folder that the studio made; images restore brings them back",
  restore: "bring back removed files",
} as const;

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

  const onPersona = (name: string, description: string): Command =>
    images.command(name).description(description).argument("<id>", "the persona's id, or the start of it");
  const roleOption = (description: string): Option =>
    new Option("--role <role>", description).choices(BOARD_ROLES);

  onPersona("add", "copy pictures and clips onto the board")
    .argument("<paths...>", "pictures, clips, or folders of them")
    .addOption(roleOption("what they show").default("vibe"))
    .addOption(jsonOption())
    .action(async (id: string, paths: string[], flags: JsonFlag & { role: BoardRole }) =>
      (await actions()).addImages(id, paths, flags),
    );

  onPersona("use", "give files a slot, another role or another place")
    .argument("<files...>", FILES)
    .addOption(roleOption("in place of the role that they have"))
    .option("--position <n>", "the place among the files of that role, from 1", Number)
    .addOption(jsonOption())
    .action(async (id: string, files: string[], flags: UseFlags) =>
      (await actions()).useImages(id, files, flags),
    );

  for (const action of Object.keys(CHANGES) as (keyof typeof CHANGES)[]) {
    onPersona(action, CHANGES[action])
      .argument("<files...>", FILES)
      .addOption(jsonOption())
      .action(async (id: string, files: string[], flags: JsonFlag) =>
        (await actions()).changeImages(id, { action, files }, flags),
      );
  }

  onPersona("reset", "forget your choices, so that the folder's rules hold again")
    .addOption(jsonOption())
    .action(async (id: string, flags: JsonFlag) =>
      (await actions()).changeImages(id, { action: "reset" }, flags),
    );
}
