import { Argument, type Command, Option } from "commander";
import { jsonOption } from "./output.ts";
import { ID_HELP } from "./persona-commands.ts";
import { preferOption } from "./prefer.ts";
import { variantOption } from "./variant-options.ts";

const CONNECTION_HELP = "a connection's id or the start of it, or its app";

export function addConnectionCommands(program: Command): void {
  const setUp = (): Promise<typeof import("./connections/set-up.ts")> => import("./connections/set-up.ts");
  const syncing = (): Promise<typeof import("./connections/sync.ts")> => import("./connections/sync.ts");
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).addOption(jsonOption());

  const companion = (): Promise<typeof import("./connections/companion.ts")> =>
    import("./connections/companion.ts");

  command("find-apps", "look for installs to connect in their usual folders").action(async (flags) =>
    (await companion()).findApps(flags),
  );
  command("extension", "see, install, update or remove our extension in a connected app")
    .addArgument(new Argument("<action>", "install also updates").choices(["status", "install", "remove"]))
    .argument("<connection>", CONNECTION_HELP)
    .action(async (action, connection, flags) => (await companion()).extension(action, connection, flags));
  command("connect", "connect an app, so that personas can be kept in step with it")
    .argument("<app>", "sillytavern, lumiverse or marinara")
    .argument("<place>", "SillyTavern's folder, or the address of the others")
    .option("--user <name>", "the user in Lumiverse, or in a SillyTavern that has several")
    .addHelpText(
      "after",
      "\nA password is asked for, or taken from PERSONA_STUDIO_APP_PASSWORD. Only a token is kept.",
    )
    .action(async (app, place, flags) => (await setUp()).connectApp(app, place, flags));
  command("connections", "list the connected apps").action(async (flags) => (await setUp()).list(flags));
  command("disconnect", "forget a connection; nothing is deleted on either side")
    .argument("<connection>", CONNECTION_HELP)
    .action(async (connection, flags) => (await setUp()).disconnectApp(connection, flags));
  command("link", "keep personas in step with an app, from the next sync on")
    .argument("<id...>", ID_HELP)
    .requiredOption("--to <connection>", CONNECTION_HELP)
    .addOption(variantOption())
    .action(async (ids, flags) => (await setUp()).link(ids, flags));
  command("unlink", "stop keeping personas in step with an app; their copies stay there")
    .argument("<id...>", ID_HELP)
    .requiredOption("--from <connection>", CONNECTION_HELP)
    .action(async (ids, flags) => (await setUp()).unlink(ids, flags));
  command("pull", "import and link all of an app's personas, matching those that are here")
    .argument("<connection>", CONNECTION_HELP)
    .action(async (connection, flags) => (await syncing()).pull(connection, flags));
  command("sync", "bring linked personas and their copies in step")
    .argument("[connection]", `${CONNECTION_HELP} (default: all)`)
    .option("--dry-run", "say what would happen, and change nothing")
    .addOption(preferOption())
    .addOption(new Option("--watch", "go on until interrupted").conflicts("dryRun"))
    .action(async (connection, flags) => (await syncing()).sync(connection, flags));
}
