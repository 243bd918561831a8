import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { writeJson } from "./durable-files.ts";

export interface Settings<Value> {
  read(): Promise<Value>;
  write(value: Value): Promise<void>;
}

/**
 * One topic's preferences, in `settings/TOPIC.json` under the studio's home. A missing or damaged file
 * reads as the schema's defaults, so the schema must accept `{}`.
 */
export function settingsFile<Schema extends z.ZodType>(
  home: string,
  topic: string,
  schema: Schema,
): Settings<z.output<Schema>> {
  const path = join(home, "settings", `${topic}.json`);
  return {
    async read() {
      try {
        return schema.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
      } catch {
        return schema.parse({});
      }
    },
    async write(value) {
      await writeJson(path, value);
    },
  };
}
