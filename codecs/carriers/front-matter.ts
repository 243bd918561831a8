/** The YAML that note apps put above a Markdown text. */
import { attempt, partition } from "es-toolkit";
import { asLabelledLines } from "../../shared/writing/split-json.ts";
import { isRecord } from "./patch.ts";
import { parseYaml, yamlInFull } from "./yaml-text.ts";

const FRONT_MATTER = /^---[ \t]*\n(.*?\n)---[ \t]*(?:\n+|$)/s;
const START_OF_KEY = /^(?=[^\s#-])/m;
const ABOUT_THE_NOTE =
  /^(tags?|categories|css ?class(es)?|(date[ _-]?)?(created|modified|updated)|date|publish(ed)?|draft|layout|permalink|slug|id|uid|banner|cover)\s*:/i;

const fenced = (yaml: string): string => (yaml ? `---\n${yaml}---\n\n` : "");

export interface Markdown {
  /** What the front matter says of the persona, as `Label: value` lines, and then the rest of the file. */
  text: string;
  /** The file that reads as this other text. */
  withText(text: string): string;
}

function linesOf(yaml: string): string {
  const { json, comments } = yamlInFull(yaml);
  return [isRecord(JSON.parse(json)) ? asLabelledLines(json) : "", ...comments].filter(Boolean).join("\n");
}

/** Nothing, for a file without front matter: two rules with prose between them are none. Lines end in LF. */
export function readFrontMatter(file: string): Markdown | undefined {
  const [head, yaml] = FRONT_MATTER.exec(file) ?? [];
  if (!head || !yaml) return undefined;
  const [filing, others] = partition(yaml.split(START_OF_KEY), (member) => ABOUT_THE_NOTE.test(member));
  const [, lines] = attempt(() => (isRecord(parseYaml(yaml)) ? linesOf(others.join("")) : null));
  if (lines === null) return undefined;
  const rest = file.slice(head.length);
  const opening = lines && rest ? `${lines}\n\n` : lines;
  return {
    text: opening + rest,
    withText(text) {
      if (FRONT_MATTER.test(text)) return text;
      return rest && text.startsWith(opening)
        ? head + text.slice(opening.length)
        : fenced(filing.join("")) + text;
    },
  };
}
