/** A file of text: JSON, YAML, or just a persona's words. */
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Carrier, Payload } from "../codec.ts";
import { readFrontMatter } from "./front-matter.ts";
import { jsonPayload, type Opened } from "./opened.ts";
import { Wire } from "./wire.ts";
import { parseYaml, spliceYaml } from "./yaml-text.ts";

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, "");

export const isNamedAsText = (name: string): boolean => /\.(txt|md|markdown)$/i.test(name);

function opened(carrier: Carrier, payload: Payload, faults: string[] = []): Opened {
  const rebuild: Opened["rebuild"] = (texts) => Buffer.from(texts.get(payload) ?? payload.text);
  return { carrier, payloads: [payload], faults, isStandard: true, rebuild };
}

export function openPlainText(name: string, text: string, faults?: string[]): Opened {
  const plain = withoutMark(text).replace(/\r\n?/g, "\n");
  const markdown = /\.(md|markdown)$/i.test(name) ? readFrontMatter(plain) : undefined;
  const root = new Wire({ plainText: markdown?.text ?? plain });
  const splice: Payload["splice"] = ({ plainText }) =>
    typeof plainText === "string" ? (markdown?.withText(plainText) ?? plainText) : text;
  return opened("text", { root, text, splice }, faults);
}

function openData(name: string, text: string): Opened | undefined {
  const content = withoutMark(text);
  if (/^\s*\{\s*["}]/.test(content)) return opened("json", jsonPayload(text));
  if (!/\.ya?ml$/i.test(name) && !/^["']?user_bio["']?\s*:/im.test(content)) return undefined;
  return opened("yaml", {
    root: new Wire(parseYaml(text)),
    text,
    splice: (patch) => spliceYaml(text, patch),
  });
}

export function openText(name: string, text: string): Opened {
  if (!text.trim()) throw new StudioError("empty", "The file is empty.");
  if (isNamedAsText(name)) {
    try {
      return openData(name, text) ?? openPlainText(name, text);
    } catch (error) {
      return openPlainText(name, text, [
        `It was read as plain text, since it only looks like data. ${messageOf(error)}`,
      ]);
    }
  }
  const content = withoutMark(text);
  if (/^\s*```\w*\s+(\{|\w+:)/.test(content)) {
    throw new StudioError(
      "fenced",
      "The data is inside a Markdown code fence. Remove the ``` lines and try again.",
    );
  }
  const data = openData(name, text);
  if (data) return data;
  if (/^\s*([[{]|\/[/*])/.test(content)) return opened("json", jsonPayload(text));
  const kind = /^\s*<(!doctype html|html)/i.test(content)
    ? "a web page"
    : "not JSON, YAML, a PNG card or a zip";
  throw new StudioError("not-a-persona", `The file is ${kind}, so it holds no persona.`);
}
