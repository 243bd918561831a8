import { once } from "es-toolkit";
import type { Call } from "../../shared/ipc/declare.ts";
import type { Handlers } from "../../shared/ipc/index.ts";
import { validate } from "../use-cases/use-case.ts";

export type Route = (input: unknown) => Promise<unknown>;

/** A table's handlers load on its first call, which keeps their code out of start-up. */
export function routesOf<Table extends Record<string, Call>>(
  table: Table,
  load: () => Promise<Handlers<Table>>,
): [string, Route][] {
  const handlers = once(load);
  return Object.entries(table).map(([name, call]) => [
    name,
    async (input) => {
      const valid = validate(call.input, input);
      return ((await handlers())[name] as Route)(valid);
    },
  ]);
}
