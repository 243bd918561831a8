import type { Library } from "../library/library.ts";

/** Opens the user's library for the length of one command. */
export async function withLibrary<Result>(use: (library: Library) => Promise<Result>): Promise<Result> {
  const { Library, studioHome } = await import("../library/library.ts");
  const library = await Library.open(studioHome());
  try {
    return await use(library);
  } finally {
    await library.close();
  }
}
