/** Reading the dictionaries takes about a second, so they live on a thread of their own. */
import { type MessagePort, parentPort } from "node:worker_threads";
import { union } from "es-toolkit";
import nspell from "nspell";
// By path, because these packages export only a loader that reads the files at run time.
import affixes from "../../../node_modules/dictionary-en/index.aff?raw";
import american from "../../../node_modules/dictionary-en/index.dic?raw";
import british from "../../../node_modules/dictionary-en-gb/index.dic?raw";

export type Question = { check: string[] } | { suggest: string };

// One list, because nspell 2.1 accepts every word once a second dictionary has been added.
const speller = nspell(affixes, union(american.split("\n"), british.split("\n")).join("\n"));

function answer(question: Question): string[] {
  if ("suggest" in question) return speller.suggest(question.suggest);
  return question.check.filter((word) => !speller.correct(word.replaceAll("’", "'")));
}

parentPort?.on("message", ({ question, reply }: { question: Question; reply: MessagePort }) => {
  reply.postMessage(answer(question));
});
