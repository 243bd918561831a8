/** Real generations, against a model that lives in the page and answers when it is told to. */
import type { Page } from "@playwright/test";

async function plugInModel(page: Page): Promise<void> {
  await page.evaluate(async () => {
    if (!window.asked) {
      const realFetch = window.fetch;
      window.fetch = (input, init) =>
        String(input).endsWith("/chat-completions/generate")
          ? new Promise((answer) => window.asked.push({ body: init.body, answer }))
          : realFetch(input, init);
      $("#main_api").val("openai").trigger("change");
    }
    window.asked = [];
    const context = SillyTavern.getContext();
    context.chatCompletionSettings.stream_openai = false;
    if (context.characterId === undefined) await context.selectCharacterById(0);
  });
  await page.evaluate("import('/script.js').then((script) => script.setOnlineStatus('A model'))");
}

/** Sends a message. Gives the prompt that the model got, and a function that lets it answer. */
export async function startReply(page: Page) {
  await plugInModel(page);
  await page.evaluate(() => {
    $("#send_textarea").val("Good evening.");
    window.reply = SillyTavern.getContext().generate("normal");
  });
  const body = await (
    await page.waitForFunction(() => window.asked[0]?.body, undefined, { polling: 50 })
  ).jsonValue();
  const prompt: string = JSON.parse(body)
    .messages.map(({ content }) => content)
    .join("\n");
  const finish = () =>
    page.evaluate(async () => {
      window.asked[0].answer(Response.json({ choices: [{ message: { content: "And to you." } }] }));
      await window.reply;
    });
  return { prompt, finish };
}

export async function nextPrompt(page: Page): Promise<string> {
  const { prompt, finish } = await startReply(page);
  await finish();
  return prompt;
}

/** As persona extensions do: adds to the working copy for one reply, and then puts the old text back. */
export function addDuringNextReply(page: Page, addition: string): Promise<void> {
  return page.evaluate((addition) => {
    const { eventSource, eventTypes, powerUserSettings: settings } = SillyTavern.getContext();
    eventSource.on(eventTypes.GENERATION_AFTER_COMMANDS, function add(_type, _options, isDryRun) {
      if (isDryRun) return;
      eventSource.removeListener(eventTypes.GENERATION_AFTER_COMMANDS, add);
      const original = settings.persona_description;
      settings.persona_description = `${original}\n${addition}`;
      eventSource.once(eventTypes.GENERATION_ENDED, () => {
        settings.persona_description = original;
      });
    });
  }, addition);
}

/** Runs a line as typed into the chat box, and gives its result. */
export function slash(page: Page, line: string): Promise<string> {
  return page.evaluate(
    async (line) => (await SillyTavern.getContext().executeSlashCommandsWithOptions(line)).pipe,
    line,
  );
}
