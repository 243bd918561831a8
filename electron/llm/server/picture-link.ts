/** Some servers answer a drawing with a link, though they were asked for the picture itself. */
import { z } from "zod";
import { baseUrlOf } from "../../../shared/llm/providers.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { readWithinLimit } from "../../files/picture-sources.ts";
import { type Endpoint, serverName } from "../endpoint.ts";
import { jsonIn } from "./failures.ts";
import { keyHeaders, send } from "./send.ts";
import type { SilenceWatch } from "./silence.ts";

const linked = z.object({
  data: z.tuple([z.object({ url: z.string().min(1), b64_json: z.literal("").nullish() })], z.unknown()),
});

/** The same answer, with the picture in place of a link to it. */
export async function withPictureInline(
  endpoint: Endpoint,
  response: Response,
  silence: SilenceWatch,
): Promise<Response> {
  const body = await response.text();
  const link = linked.safeParse(jsonIn(body)).data?.data[0].url;
  if (!link) return new Response(body, response);
  try {
    const inline = /^data:[^,]*;base64,(.*)$/s.exec(link)?.[1];
    return Response.json({ data: [{ b64_json: inline ?? (await download(endpoint, link, silence)) }] });
  } catch (error) {
    throw new StudioError(
      "picture-link",
      `${serverName(endpoint)} answered with a link to its picture, which could not be fetched. ${messageOf(error)}`,
    );
  }
}

async function download(endpoint: Endpoint, link: string, silence: SilenceWatch): Promise<string> {
  const server = new URL(`${baseUrlOf(endpoint)}/`);
  const url = new URL(link, server);
  // Electron's fetch would read a `file:` link, and a hosted provider has no business with plain local addresses.
  if (url.protocol !== "https:" && url.protocol !== server.protocol) {
    throw new Error(`A link that starts with ${url.protocol} is not followed.`);
  }
  const headers = url.origin === server.origin ? keyHeaders(endpoint) : {};
  const host: Endpoint = { ...endpoint, provider: "compatible", baseUrl: url.origin };
  const response = await send(host, url.href, { headers, signal: silence.signal }, silence.heard).catch(
    (error) => {
      // The advice on keys and model names is for the model's own address.
      const said = / It said: .*/.exec(messageOf(error));
      throw said ? new Error(`${url.host} refused it.${said[0]}`) : error;
    },
  );
  return Buffer.from(await readWithinLimit(response.body ?? [])).toString("base64");
}
