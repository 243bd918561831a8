/** An item in the wand menu, and the small dialog that it opens. */
import { groupBy } from "es-toolkit";
import type { Choice } from "../shared/persona/choice.ts";
import type { Block } from "../shared/persona/persona.ts";
import { BASE_NAME } from "../shared/persona/variants.ts";
import { messageOf } from "../shared/studio-error.ts";
import { isGenerating } from "./generation.ts";
import { context, tell } from "./host.ts";
import { makeSwitch, NOTHING_TO_SWITCH, type Wardrobe, wardrobe } from "./wardrobe.ts";

const TITLE = "Blocks & Variants";

interface Option {
  id: string;
  label: string;
  hint?: string;
  isOn: boolean;
  choose(now: Wardrobe): Choice;
}

interface Group {
  title: string;
  isOneOf: boolean;
  options: Option[];
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), props);
  made.append(...children);
  return made;
}

function blockGroup({ body }: Wardrobe, group: string, blocks: Block[]): Group {
  const isOneOf = body.oneOfGroups?.includes(group) ?? false;
  const options = blocks.map(
    ({ id, label, text, enabled }): Option => ({
      ...{ id: `block ${id}`, label: label.trim() || "Untitled", hint: text, isOn: enabled },
      choose: ({ variant }) => ({ variant, block: { id, enabled: isOneOf || !enabled } }),
    }),
  );
  const none: Option = {
    ...{ id: `none ${group}`, label: "None", isOn: !blocks.some(({ enabled }) => enabled) },
    choose: ({ variant, body: { blocks = [] } }) => {
      const worn = blocks.find((block) => block.group === group && block.enabled);
      return { variant, block: worn && { id: worn.id, enabled: false } };
    },
  };
  return { title: group || "Blocks", isOneOf, options: isOneOf ? [...options, none] : options };
}

function groupsOf(now: Wardrobe): Group[] {
  const variants = [{ id: undefined, name: BASE_NAME }, ...now.variants].map(
    ({ id, name }): Option => ({
      ...{ id: `variant ${id}`, label: name, isOn: id === now.variant },
      choose: () => ({ variant: id }),
    }),
  );
  const blocks = Object.entries(groupBy(now.body.blocks ?? [], ({ group = "" }) => `:${group}`));
  return [
    ...(now.variants.length ? [{ title: "Variant", isOneOf: true, options: variants }] : []),
    ...blocks.map(([group, members]) => blockGroup(now, group.slice(1), members)),
  ];
}

function draw(root: HTMLElement, now: Wardrobe | undefined): void {
  if (!now) {
    root.replaceChildren(element("h3", {}, TITLE), element("div", {}, NOTHING_TO_SWITCH));
    return;
  }
  const status = element(
    "small",
    { role: "status", hidden: true },
    "This takes effect when the reply has ended.",
  );
  const pick = async ({ choose }: Option): Promise<void> => {
    status.hidden = !isGenerating();
    await makeSwitch(now.key, choose).catch((error: unknown) => tell("warning", messageOf(error)));
    draw(root, wardrobe(now.key));
  };
  const fieldset = ({ title, isOneOf, options }: Group, place: number): HTMLElement =>
    element(
      "fieldset",
      {},
      element("legend", { dir: "auto" }, title),
      ...options.map((option) =>
        element(
          "label",
          { className: "checkbox_label", title: option.hint ?? "" },
          element("input", {
            ...{ type: isOneOf ? "radio" : "checkbox", name: `persona-studio-${place}`, value: option.id },
            ...{ checked: option.isOn, ariaLabel: option.label, onchange: () => pick(option) },
          }),
          element("span", { dir: "auto" }, option.label),
          element("small", { dir: "auto" }, option.hint ?? ""),
        ),
      ),
    );
  const focused = root.querySelector<HTMLInputElement>("input:focus")?.value;
  root.replaceChildren(element("h3", { dir: "auto" }, now.name), ...groupsOf(now).map(fieldset), status);
  [...root.querySelectorAll("input")].find(({ value }) => value === focused)?.focus();
}

function open(): Promise<unknown> {
  const root = element("div", { className: "persona-studio-menu" });
  draw(root, wardrobe());
  return context.callGenericPopup(root, context.POPUP_TYPE.TEXT, "", {
    okButton: "Done",
    allowVerticalScrolling: true,
  });
}

export function addMenu(): void {
  const item = element(
    "div",
    { className: "list-group-item flex-container flexGap5 interactable", tabIndex: 0, onclick: open },
    element("div", { className: "fa-solid fa-shirt extensionsMenuExtensionButton" }),
    element("span", {}, TITLE),
  );
  document
    .querySelector("#extensionsMenu")
    ?.append(element("div", { className: "extension_container" }, item));
}
