/** `/persona-block` and `/persona-variant`. An error is thrown, which SillyTavern shows, and which stops a script. */
import { findBlock } from "../shared/persona/blocks.ts";
import { isSameName } from "../shared/persona/named.ts";
import { BASE_NAME, findVariant } from "../shared/persona/variants.ts";
import { context, tell } from "./host.ts";
import { makeSwitch, NOTHING_TO_SWITCH, type Wardrobe, wardrobe } from "./wardrobe.ts";

const STATES = ["on", "off", "toggle"];

interface Flags {
  state?: unknown;
  quiet?: unknown;
}

function inUse(): Wardrobe {
  const now = wardrobe();
  if (!now) throw new Error(NOTHING_TO_SWITCH);
  return now;
}

const variantName = ({ variants, variant }: Wardrobe): string =>
  variants.find(({ id }) => id === variant)?.name ?? BASE_NAME;

function announce({ quiet }: Flags, text: string): void {
  if (String(quiet).toLowerCase() !== "true") tell("success", text);
}

async function switchBlock(flags: Flags, given: unknown): Promise<string> {
  const [{ key, body }, typed] = [inUse(), String(given ?? "").trim()];
  if (!typed)
    return JSON.stringify((body.blocks ?? []).flatMap(({ label, enabled }) => (enabled ? label : [])));
  const wanted = String(flags.state ?? "toggle").toLowerCase();
  if (!STATES.includes(wanted)) throw new Error(`The state is on, off or toggle, not “${wanted}”.`);
  const after = await makeSwitch(key, (now) => {
    const { id, enabled } = findBlock(now.body, typed);
    return { variant: now.variant, block: { id, enabled: wanted === "toggle" ? !enabled : wanted === "on" } };
  });
  const { label, enabled } = findBlock(after.body, typed);
  const result = enabled ? "on" : "off";
  announce(flags, `${label} is ${result}.`);
  return result;
}

async function switchVariant(flags: Flags, given: unknown): Promise<string> {
  const typed = String(given ?? "").trim();
  if (!typed) return variantName(inUse());
  const after = await makeSwitch(inUse().key, (now) => ({
    variant: isSameName(typed, BASE_NAME) ? undefined : findVariant(now, typed).id,
  }));
  announce(flags, `${after.name}: ${variantName(after)}`);
  return variantName(after);
}

export function addCommands(): void {
  const { SlashCommand, SlashCommandArgument, SlashCommandNamedArgument, SlashCommandEnumValue } = context;
  const add = (props: object): void =>
    context.SlashCommandParser.addCommandObject(SlashCommand.fromProps(props));
  const oneOf = (description: string, choices: (now: Wardrobe) => [string, string?][]): unknown =>
    SlashCommandArgument.fromProps({
      description,
      enumProvider: () => {
        const now = wardrobe();
        return now ? choices(now).map((choice) => new SlashCommandEnumValue(...choice)) : [];
      },
    });
  const named = (name: string, description: string, enumList: string[], defaultValue: string): unknown =>
    SlashCommandNamedArgument.fromProps({ name, description, enumList, defaultValue });
  const quiet = named("quiet", "show no message", ["true", "false"], "false");

  add({
    name: "persona-block",
    callback: switchBlock,
    helpString: "Switches a block of the persona in use. With no label, lists those that are on.",
    returns: "on or off",
    namedArgumentList: [named("state", "what to switch it to", STATES, "toggle"), quiet],
    unnamedArgumentList: [
      oneOf("the block's label", ({ body }) =>
        (body.blocks ?? []).map(({ label, enabled }) => [label, enabled ? "on" : "off"]),
      ),
    ],
  });
  add({
    name: "persona-variant",
    callback: switchVariant,
    helpString: `Switches the persona in use to one of its variants, or to ${BASE_NAME}.`,
    returns: "the name of the variant in use",
    namedArgumentList: [quiet],
    unnamedArgumentList: [
      oneOf("the variant's name", ({ variants }) =>
        [{ name: BASE_NAME }, ...variants].map(({ name }) => [name]),
      ),
    ],
  });
}
