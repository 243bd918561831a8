import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { addOne, draft, scratchFolder, scratchLibrary } from "../testing/scratch-library.ts";
import { DailyBackups } from "./daily-backup.ts";

async function turnedOn(folder = scratchFolder()) {
  const library = await scratchLibrary();
  const daily = new DailyBackups(library);
  await daily.choose(folder);
  return { library, daily, folder };
}

async function onDays(daily, first, last) {
  const clock = vi.spyOn(Date, "now");
  onTestFinished(() => clock.mockRestore());
  for (let day = first; day <= last; day++) {
    clock.mockReturnValue(new Date(2026, 0, day, 12).getTime());
    if (await daily.isDue(false)) await daily.make();
    expect(await daily.isDue(false)).toBe(false);
  }
  return (await daily.status()).days.map((day) => Number(day.slice(-2)));
}

test("one a day is made and seven are kept; other files and another library's backups stay", async () => {
  const { library, daily, folder } = await turnedOn();
  expect(await onDays(daily, 1, 1)).toEqual([]);
  const other = await turnedOn(folder);
  await addOne(other.library, draft("Pip"));
  await onDays(other.daily, 1, 1);
  writeFileSync(join(folder, "Persona Studio backup 2020-01-01.zip"), "");
  await addOne(library, draft("Wren"));
  expect(await onDays(daily, 1, 10)).toEqual([4, 5, 6, 7, 8, 9, 10]);
  expect(readdirSync(folder)).toHaveLength(9);
});

test("the last sound backup outlasts any number of damaged ones", async () => {
  const { library, daily } = await turnedOn();
  const [broken] = await library.add([draft("Wren"), draft("Pip")]);
  await onDays(daily, 1, 2);
  writeFileSync(library.records.path("personas", broken), "");
  expect(await onDays(daily, 3, 11)).toEqual([2, 5, 6, 7, 8, 9, 10, 11]);
  expect((await daily.status()).problem).toContain("damaged");
});

test("a folder that is gone is reported and not made again, and one inside the library is refused", async () => {
  const { library, daily, folder } = await turnedOn();
  await addOne(library, draft("Wren"));
  rmSync(folder, { recursive: true });
  await expect(daily.make()).rejects.toThrow();
  expect([(await daily.status()).problem, existsSync(folder)]).toEqual([
    `The daily backup failed. There is no such file or folder: ${folder}`,
    false,
  ]);
  await expect(daily.choose(join(library.home, "boards"))).rejects.toThrow("outside the library");
});
