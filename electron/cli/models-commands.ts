import { type Command, InvalidArgumentError, Option } from "commander";
import { chatOption } from "./chat-option.ts";
import type { DescribeFlags, DrawFlags, PromptFlags } from "./models/actions.ts";
import type { ServeFlags } from "./models/serve.ts";
import { jsonOption } from "./output.ts";
import { ID_HELP } from "./persona-commands.ts";
import { variantOption, withDetailsOption } from "./variant-options.ts";

const DEFAULT_PORT = 7467;
const MODEL_HELP = `
The model comes from PERSONA_STUDIO_MODEL (provider:model) and PERSONA_STUDIO_BASE_URL, or else from the
window's settings. The providers are openai, anthropic, google, xai and compatible.`;
const IMAGE_MODEL_HELP = `
The model comes from PERSONA_STUDIO_IMAGE_MODEL (provider:model) and PERSONA_STUDIO_IMAGE_BASE_URL, or else
from the window's settings. The providers are openai, google, xai and compatible.`;

function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65535) return Number(typed);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

export function addModelsCommands(program: Command): void {
  const actions = (): Promise<typeof import("./models/actions.ts")> => import("./models/actions.ts");

  const images = program.commands.find((command) => command.name() === "images");

  images
    ?.command("draw")
    .description("have an image model draw a persona, and save the picture")
    .argument("<id>", ID_HELP)
    .requiredOption("--prompt <text>", "what to draw; the persona's written appearance goes with it")
    .requiredOption("--out <file>", "a .png, .jpg or .webp file")
    .option("--references", "send the board's appearance pictures too")
    .addOption(variantOption())
    .option("--force", "replace a file that exists")
    .addOption(jsonOption())
    .addHelpText("after", IMAGE_MODEL_HELP)
    .action(async (id: string, flags: DrawFlags) => (await actions()).drawImage(id, flags));

  images
    ?.command("describe")
    .description("have a model describe a persona's board, and keep the description")
    .argument("<id>", ID_HELP)
    .option("--again", "ask even if this model's description is cached")
    .addOption(jsonOption())
    .addHelpText("after", MODEL_HELP)
    .action(async (id: string, flags: DescribeFlags) => (await actions()).describeImages(id, flags));

  program
    .command("prompt")
    .description("print the messages that put a persona and its board to a model, as JSON; nothing is sent")
    .argument("<id>", ID_HELP)
    .option("--text-only", "print the persona, its lore and the board's description as text")
    .addOption(
      new Option("--played-by <who>", "who plays the persona").choices(["user", "model"]).default("user"),
    )
    .addOption(variantOption())
    .addOption(withDetailsOption())
    .option("--lens <lens>", "send only what this app, or this site with a paste box, would send")
    .addOption(chatOption())
    .option("--partner <name>", "the other character's name, which {{char}} becomes")
    .addOption(jsonOption())
    .addHelpText("after", MODEL_HELP)
    .action(async (id: string, flags: PromptFlags) => (await actions()).printPrompt(id, flags));

  program
    .command("serve")
    .description("start the local API, on 127.0.0.1 only")
    .option("--port <port>", "0 takes any free one", parsePort, DEFAULT_PORT)
    .addOption(jsonOption())
    .addHelpText(
      "after",
      "\nThe bearer token comes from PERSONA_STUDIO_TOKEN, or else a new one is made and printed.",
    )
    .action(async (flags: ServeFlags) => (await import("./models/serve.ts")).serve(flags));
}
