/** Calls between two processes, in both directions. */
import type { Outcome } from "../../../shared/ipc/declare.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";

export type Message = { id: number } & ({ name: string; input: unknown } | { outcome: Outcome<unknown> });

type Methods = Record<string, (input: never) => unknown>;

export type Caller<Theirs extends Methods> = <Name extends keyof Theirs & string>(
  name: Name,
  ...input: Parameters<Theirs[Name]>
) => Promise<Awaited<ReturnType<Theirs[Name]>>>;

export class Channel<Theirs extends Methods> {
  readonly #post: (message: Message) => void;
  readonly #ours: Methods;
  readonly #waiting = new Map<number, (outcome: Outcome<unknown>) => void>();
  #lastId = 0;

  constructor(post: (message: Message) => void, ours: Methods) {
    this.#post = post;
    this.#ours = ours;
  }

  readonly call: Caller<Theirs> = async (name, ...[input]): Promise<never> => {
    const id = ++this.#lastId;
    const outcome = await new Promise<Outcome<unknown>>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#post({ id, name, input });
    }).finally(() => this.#waiting.delete(id));
    if (outcome.ok) return outcome.value as never;
    throw new StudioError(outcome.code, outcome.message);
  };

  async receive(message: Message): Promise<void> {
    const { id } = message;
    if ("outcome" in message) return this.#waiting.get(id)?.(message.outcome);
    try {
      this.#post({
        id,
        outcome: { ok: true, value: await this.#ours[message.name]?.(message.input as never) },
      });
    } catch (error) {
      const code = error instanceof StudioError ? error.code : "failed";
      this.#post({ id, outcome: { ok: false, code, message: messageOf(error) } });
    }
  }

  /** The other side is gone, and will answer nothing. */
  fail({ code, message }: StudioError): void {
    for (const answer of this.#waiting.values()) answer({ ok: false, code, message });
  }
}
