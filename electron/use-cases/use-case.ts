import { z } from "zod";
import type { Events } from "../../shared/ipc/index.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Imaging } from "../imaging/imaging.ts";
import type { Library } from "../library/library.ts";
import type { KeyStore } from "../llm/key-store.ts";
import type { TokenKeyring } from "../sync/connections.ts";

/** What a door lends to the use cases that work on loose files and need no library. */
export interface Workbench {
  home: string;
  imaging: Imaging;
  env: NodeJS.ProcessEnv;
  /** The system's keyring, which only the window can reach. */
  keyring?: TokenKeyring;
  /** Tells the window what is going on. The other doors do not listen. */
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void;
  /** Runs as the door closes, latest task first, so the library is still open for it. */
  onQuit(task: () => unknown): void;
}

export interface Studio extends Workbench {
  library: Library;
  /** API keys that were typed in. Only the window has a keyring to keep them with. */
  keys?: KeyStore;
  /** For calls to models. Only the window has one that knows the system's proxy and certificates. */
  fetch?: typeof fetch;
}

export interface UseCase<Input extends z.ZodType, Result, Needs = Studio> {
  (studio: Needs, input: z.input<Input>, signal?: AbortSignal): Promise<Result>;
  input: Input;
}

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new StudioError("invalid-input", `The request is not valid. ${z.prettifyError(result.error)}`);
}

/** One thing that a person can do. Its input is checked, whichever door it came through. */
export function defineUseCase<Input extends z.ZodType, Result, Needs = Studio>(
  input: Input,
  run: (studio: Needs, input: z.output<Input>, signal?: AbortSignal) => Result | Promise<Result>,
): UseCase<Input, Result, Needs> {
  const checked = async (studio: Needs, given: unknown, signal?: AbortSignal): Promise<Result> =>
    run(studio, validate(input, given), signal);
  return Object.assign(checked, { input });
}

/** A service that is made on first use and then kept, so that a door loads only the code that it runs. */
export function perStudio<Needs extends object, Service>(
  make: (studio: Needs) => Service,
): (studio: Needs) => Service {
  const made = new WeakMap<Needs, Service>();
  return (studio) => {
    if (!made.has(studio)) made.set(studio, make(studio));
    return made.get(studio) as Service;
  };
}
