/** English spell check that works offline. Chromium's own would download its dictionaries. */
import { once as nextEvent } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";
import { once, union } from "es-toolkit";
import { z } from "zod";
import { type Settings, settingsFile } from "../../files/settings.ts";
import { builtPath } from "../../resources.ts";
import type { Question } from "./worker.ts";

const MAX_SUGGESTIONS = 5;
/** Other scripts cannot be judged by an English dictionary, and suggestions for a long run take seconds. */
const CHECKABLE_WORD = /^[A-Za-z'’]{2,24}$/;

const spellingSettings = z.object({
  enabled: z.boolean().optional(),
  words: z.array(z.string()).default([]),
});

export class Spelling {
  readonly #settings: Settings<z.infer<typeof spellingSettings>>;
  readonly #isOnByDefault: boolean;
  readonly #failure = new AbortController();
  readonly #worker = once(() => {
    const worker = new Worker(builtPath("spelling-worker.js"));
    worker.on("error", (error) => this.#failure.abort(error)).unref();
    return worker;
  });

  constructor(home: string, systemLanguages: string[]) {
    this.#settings = settingsFile(home, "spelling", spellingSettings);
    // Linux's C and POSIX locales name no language.
    const languages = systemLanguages.filter((tag) => !/^(c|posix)\b/i.test(tag));
    this.#isOnByDefault = languages.length === 0 || languages.some((tag) => tag.startsWith("en"));
  }

  async isEnabled(): Promise<boolean> {
    return (await this.#settings.read()).enabled ?? this.#isOnByDefault;
  }

  async setEnabled(enabled: boolean): Promise<void> {
    await this.#settings.write({ ...(await this.#settings.read()), enabled });
  }

  async learn(word: string): Promise<void> {
    const settings = await this.#settings.read();
    await this.#settings.write({ ...settings, words: union(settings.words, [word.toLowerCase()]) });
  }

  async misspelt(words: string[]): Promise<string[]> {
    const { enabled = this.#isOnByDefault, words: learnt } = await this.#settings.read();
    const check = words.filter((word) => CHECKABLE_WORD.test(word) && !learnt.includes(word.toLowerCase()));
    return enabled && check.length > 0 ? this.#ask({ check }) : [];
  }

  async suggestions(word: string): Promise<string[]> {
    return (await this.#ask({ suggest: word })).slice(0, MAX_SUGGESTIONS);
  }

  async #ask(question: Question): Promise<string[]> {
    const { port1: answers, port2: reply } = new MessageChannel();
    this.#worker().postMessage({ question, reply }, [reply]);
    const answer = nextEvent(answers, "message", { signal: this.#failure.signal });
    const [words] = await answer.finally(() => answers.close());
    return words;
  }
}
