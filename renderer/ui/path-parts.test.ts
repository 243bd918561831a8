import { expect, it } from "vitest";
import { pathParts } from "./path-parts.ts";

it.each(["/art/Wren", "/art/Wren/", "C:\\art\\Wren", "\\\\nas\\art\\Wren\\"])(
  "ends %s with its folder's name",
  (path) => {
    expect(pathParts(path).slice(-2)).toEqual(["art", "Wren"]);
  },
);
