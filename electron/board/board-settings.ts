import { z } from "zod";
import { type Settings, settingsFile } from "../files/settings.ts";

const schema = z.object({
  /** A folder with the user's own ffmpeg and ffprobe, in place of the bundled ones. */
  ffmpegDir: z.string().optional(),
});

export function boardSettings(home: string): Settings<z.infer<typeof schema>> {
  return settingsFile(home, "board", schema);
}
