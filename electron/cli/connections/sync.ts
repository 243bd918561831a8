import { isEqual, uniq } from "es-toolkit";
import { conflictFields, conflictLabels } from "../../../shared/merge/conflict.ts";
import type { SyncResult } from "../../../shared/sync/connection.ts";
import {
  connectableApps,
  keepInStep,
  listConnections,
  pullAll,
  syncNow,
} from "../../use-cases/connections.ts";
import type { Studio } from "../../use-cases/use-case.ts";
import { EXIT_FAILED, type JsonFlag, printNote, printResult, shortId } from "../output.ts";
import { type PreferFlag, SIDE_OF } from "../prefer.ts";
import { untilInterrupted, withStudio } from "../with-studio.ts";

interface SyncFlags extends JsonFlag, PreferFlag {
  dryRun?: boolean;
  watch?: boolean;
}

const ADVICE: Partial<Record<SyncResult["outcome"], string>> = {
  conflict:
    "A conflict leaves both sides as they are. Settle it in the window, or with --prefer studio or --prefer app.",
  missing: 'A missing copy is gone from its app. "link" makes it again, and "unlink" lets it go.',
};

const LOST_VARIANT =
  'A copy whose variant was deleted stays as it is. "link" has it follow the base or another variant, and "unlink" lets it go.';

const asJson = ({ connection, id, name, outcome, isWaiting, conflicts, notes }: SyncResult): object => ({
  connection,
  id,
  name,
  outcome,
  isWaiting,
  conflicts: conflictFields(conflicts),
  notes,
});

const isNews = ({ outcome, isWaiting }: SyncResult): boolean => outcome !== "same" || isWaiting === true;

async function report(studio: Studio, results: SyncResult[], flags: SyncFlags): Promise<void> {
  const [connections, apps] = await Promise.all([listConnections(studio), connectableApps(studio)]);
  const appOf = ({ connection }: SyncResult): (typeof apps)[number] | undefined =>
    apps.find(({ id }) => id === connections.find((each) => each.id === connection)?.app);
  const news = results.filter(isNews);
  const lineOf = (result: SyncResult): string => {
    const fields = result.hasLostVariant ? "its variant" : conflictLabels(result.conflicts).join(", ");
    return `${(result.isWaiting ? "waiting" : result.outcome).padEnd(9)}${(appOf(result)?.label ?? "").padEnd(12)}${shortId(result.id ?? "")}  ${result.name}${fields && ` (${fields})`}`;
  };
  if (flags.watch && flags.json) process.stdout.write(`${JSON.stringify(results.map(asJson))}\n`);
  else
    printResult(
      flags,
      results.map(asJson),
      () =>
        news.map(lineOf).join("\n") || (results.length ? "Everything is in step." : "No persona is linked."),
    );
  const notes = results.flatMap((result) => [
    ...result.notes.map((note) =>
      result.outcome === "failed"
        ? `error: ${note}`
        : result.isWaiting
          ? `note: ${note}`
          : `warning: ${result.name}: ${note}`,
    ),
    ...[
      result.hasLostVariant ? LOST_VARIANT : ADVICE[result.outcome],
      !flags.dryRun && ["sent", "merged"].includes(result.outcome) && appOf(result)?.afterWriting,
    ].flatMap((note) => (note ? `note: ${note}` : [])),
  ]);
  for (const note of uniq(notes)) printNote(note);
}

function once(
  flags: SyncFlags,
  work: (studio: Studio, signal: AbortSignal) => Promise<SyncResult[]>,
): Promise<void> {
  return withStudio(async (studio) => {
    const results = await work(studio, untilInterrupted());
    await report(studio, results, flags);
    if (results.some(({ outcome }) => outcome === "failed")) process.exitCode = EXIT_FAILED;
  });
}

export function pull(connection: string, flags: JsonFlag): Promise<void> {
  return once(flags, (studio, signal) => pullAll(studio, { connection }, signal));
}

export function sync(connection: string | undefined, flags: SyncFlags): Promise<void> {
  const request = { connection, dryRun: flags.dryRun, prefer: flags.prefer && SIDE_OF[flags.prefer] };
  if (!flags.watch) return once(flags, (studio, signal) => syncNow(studio, request, signal));
  return withStudio((studio) => {
    const { library } = studio;
    let standing: SyncResult[] = [];
    // A conflict or an app that is off is said once, not at every round.
    const onResults = (results: SyncResult[]): void => {
      const news = results.filter(
        (result) => isNews(result) && !standing.some((known) => isEqual(known, result)),
      );
      standing = results.filter(
        ({ outcome, isWaiting }) => isWaiting || ["conflict", "missing", "failed"].includes(outcome),
      );
      if (news.length) void report(studio, news, flags);
    };
    printNote("Keeping in step. Press Ctrl+C to stop.");
    return keepInStep(
      studio,
      {
        ...request,
        onResults,
        changes: (wake) => [library, library.lorebooks].forEach((store) => void store.watch(wake)),
      },
      untilInterrupted(),
    );
  });
}
