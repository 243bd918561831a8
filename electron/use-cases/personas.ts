import { z } from "zod";
import { defineUseCase } from "./use-case.ts";

/** The id that a person meant by an id or the start of one. */
export const resolveId = defineUseCase(z.string(), ({ library }, typed) => library.resolve(typed));
