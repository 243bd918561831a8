/** One task, from the request to a checked proposal. It stores nothing, and any failure is thrown with its reason. */
import { throttle, upperFirst } from "es-toolkit";
import type { Plan } from "../../../shared/assist/plan.ts";
import type { Progress, Proposal } from "../../../shared/assist/proposal.ts";
import { refusalIn } from "../../../shared/assist/refusal.ts";
import { type Reading, readReply } from "../../../shared/assist/reply-format.ts";
import { TASKS } from "../../../shared/assist/tasks.ts";
import { hasCode, messageOf, StudioError } from "../../../shared/studio-error.ts";
import { contextSizeOf } from "../context-size.ts";
import type { Endpoint } from "../endpoint.ts";
import { saysItSawNothing } from "../refusal.ts";
import { streamReply } from "../sdk.ts";
import { budgetFor, lengthOrder } from "./budget.ts";
import { fitRequest, type Sources } from "./fit-request.ts";
import { judge, NOTHING } from "./judge.ts";
import { replyForm, replyTags } from "./orders.ts";

export interface Watching {
  signal?: AbortSignal;
  onProgress(progress: Progress): void;
}

const PROGRESS_EVERY_MS = 50;

function progressOf({ slots }: Plan, { parts, answer, isThinking }: Reading): Progress {
  const titled = parts.map(({ tag, text }) => ({
    title: slots.find((slot) => slot.tag === tag)?.title ?? upperFirst(tag),
    // The next marker arrives a sign at a time.
    text: text.replace(/\n@+$/, ""),
  }));
  const bare = answer && !answer.includes("@") ? [{ title: "", text: answer }] : [];
  return { parts: parts.length ? titled : bare, isThinking };
}

export async function propose(
  endpoint: Endpoint,
  plan: Plan,
  sources: Sources,
  { signal, onProgress }: Watching,
): Promise<Proposal> {
  const { task } = plan.request;
  const budget = TASKS[task].kind === "read" ? undefined : budgetFor(plan);
  if (task === "shorten" && budget && budget.before <= budget.limit)
    return { ...NOTHING, budget, notes: ["The text is within that budget already, so nothing was sent."] };
  const request = fitRequest(plan, sources, await contextSizeOf(endpoint, signal));
  const form = replyForm(plan, request.marker);
  const read = (reply: string): Reading => readReply(reply, { ...request, tags: replyTags(plan), form });

  async function attempt(retry?: string): Promise<Proposal> {
    let reply = "";
    const report = throttle(() => onProgress({ ...progressOf(plan, read(reply)), retry }), PROGRESS_EVERY_MS);
    const messages = request.messages([
      budget && lengthOrder(plan, budget, retry !== undefined),
      // The fault itself may quote the material, which has no place among the orders.
      retry &&
        "Your last reply was turned down. Keep to the form and the length, and copy every macro, name and quote exactly.",
    ]);
    report();
    const { text, ending } = await streamReply(endpoint, messages, {
      signal,
      maxReplyTokens: request.maxReplyTokens,
      onText(more) {
        reply += more;
        report();
      },
    }).finally(report.cancel);
    if (ending === "stopped") throw new StudioError("cancelled", "Stopped. Nothing was changed.");
    const reading = read(text);
    if (reading.isThinking || (ending === "length" && !reading.hasEnd)) {
      throw new StudioError(
        "cut-short",
        `${endpoint.model} was cut off before it finished. Work on less at a time, or give it a longer context.`,
      );
    }
    const refusal = refusalIn(reading, request.material);
    if (sources.pictures.length && saysItSawNothing(reading.answer))
      throw new StudioError("no-image-input", `${endpoint.model} says that it cannot see the pictures.`);
    if (refusal !== undefined)
      throw new StudioError(
        "model-refused",
        `${endpoint.model} declined.${refusal && ` It said: ${refusal}`}`,
      );
    return judge(plan, reading, { lore: sources.lore, budget });
  }

  const proposal = await attempt()
    .catch((error) => (hasCode(error, "bad-reply") ? attempt(messageOf(error)) : Promise.reject(error)))
    .catch((error) => {
      if (!hasCode(error, "bad-reply")) throw error;
      throw new StudioError(
        "bad-reply",
        `${messageOf(error)} That was the second try, so nothing was changed.`,
      );
    });
  return { ...proposal, notes: [...plan.notes, ...request.notes, ...proposal.notes] };
}
