import { mapValues } from "es-toolkit";

type Served<Table> = {
  [Name in keyof Table]: Table[Name] extends (studio: never, input: infer Input) => infer Result
    ? (input: Input) => Result
    : never;
};

/** Handlers for the calls that are a use case and nothing more: no dialog, grant or clipboard. */
export function served<Needs, Table extends Record<string, (studio: Needs, input: never) => unknown>>(
  studio: Needs,
  table: Table,
): Served<Table> {
  return mapValues(table, (run) => (input: never) => run(studio, input)) as Served<Table>;
}
