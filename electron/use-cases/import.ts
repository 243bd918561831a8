import { throttle } from "es-toolkit";
import { z } from "zod";
import { transferCalls } from "../../shared/ipc/transfer.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { IMPORT_CHOICES } from "../../shared/reports/import-report.ts";
import { importPaths } from "../import/import.ts";
import { ImportJobs } from "../import/import-jobs.ts";
import { scanPaths } from "../import/scan-paths.ts";
import { storePortrait } from "./portraits.ts";
import { defineUseCase, perStudio, type Studio } from "./use-case.ts";

const PROGRESS_EVERY_MS = 80;

const paths = z.array(z.string());

/** An import in one go. `choices` hold for every persona that would otherwise be held back. */
export const importFiles = defineUseCase(
  z.object({
    paths,
    choices: z.array(z.enum(IMPORT_CHOICES)).default([]),
    textFiles: z.boolean().optional(),
  }),
  ({ library, imaging }, { paths, choices, textFiles }, signal) =>
    importPaths(library, paths, {
      choices: () => choices,
      scanner: (given) => scanPaths(given, textFiles),
      imaging,
      signal,
    }),
);

const jobsOf = perStudio((studio: Studio) => {
  const jobs = new ImportJobs(studio);
  studio.onQuit(() => jobs.cancel());
  return jobs;
});

/** An import that is remembered as a job, so that what it holds back can be looked at and decided later. */
export const startImport = defineUseCase(
  z.object({ job: z.uuid(), paths, only: personaId.optional() }),
  (studio, { job, paths, only }) => {
    const progress = { job, files: 0, personas: 0, name: "" };
    const announce = throttle(() => studio.emit("import.progress", progress), PROGRESS_EVERY_MS);
    return jobsOf(studio)
      .run(
        job,
        paths,
        ({ name, personas }) => {
          Object.assign(progress, {
            name,
            files: progress.files + 1,
            personas: progress.personas + personas.length,
          });
          announce();
        },
        only,
      )
      .finally(announce.cancel);
  },
);

export const chooseInImport = defineUseCase(
  transferCalls["import.choose"].input,
  (studio, { job, choice, personas }) => jobsOf(studio).choose(job, choice, personas),
);

export const cancelImport = defineUseCase(
  transferCalls["import.cancel"].input,
  (studio, { job }) => void jobsOf(studio).cancel(job),
);

export const lookIntoImport = defineUseCase(
  transferCalls["import.look"].input,
  (studio, { job, path, key }) => jobsOf(studio).look(job, path, key),
);

export const portraitFromImport = defineUseCase(
  transferCalls["import.portrait"].input,
  async (studio, { job, path }) => storePortrait(studio, await jobsOf(studio).picture(job, path)),
);
