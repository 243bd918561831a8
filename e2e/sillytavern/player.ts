/** Personas and lorebooks as an open tab has them, changed by SillyTavern's own commands and handlers. */
import type { Page } from "@playwright/test";

export function playerIn(page: Page) {
  /** Twice, as SillyTavern does not order its saves: one that the tab began earlier can land on top of the first. */
  const save = () =>
    page.evaluate(
      "import('/script.js').then(({ saveSettings }) => saveSettings().then(() => saveSettings()))",
    );

  /** Without the parser, so that no text needs quoting. */
  async function command(name: string, flags: object) {
    const result = await page.evaluate(
      ([name, flags]) => SillyTavern.getContext().SlashCommandParser.commands[name].callback(flags),
      [name, flags],
    );
    await save();
    return result;
  }

  const use = (key: string) =>
    page.evaluate(`import('/scripts/personas.js').then((all) => all.setUserAvatar(${JSON.stringify(key)}))`);

  return {
    save,
    use,
    list: () =>
      page.evaluate(() => {
        const { personas, persona_descriptions } = SillyTavern.getContext().powerUserSettings;
        return Object.entries(personas).map(([key, name]) => ({ key, name, ...persona_descriptions[key] }));
      }),
    add: (values: object): Promise<string> => command("persona-create", values),
    /** It becomes the persona in use, as it must for its text box to show. */
    async edit(key: string, { description, ...others }: Record<string, string>) {
      await use(key);
      if (Object.keys(others).length) await command("persona-update", { persona: key, ...others });
      if (description === undefined) return;
      await page.evaluate((text) => void $("#persona_description").val(text).trigger("input"), description);
      await save();
    },
    remove: (key: string) => command("persona-delete", { persona: key, silent: "true" }),
    setPicture: (key: string, bytes: Buffer) =>
      command("persona-update", {
        persona: key,
        avatar: `data:image/png;base64,${bytes.toString("base64")}`,
        avatarPromptResize: "false",
      }),
  };
}
