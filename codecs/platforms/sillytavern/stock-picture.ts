/** SillyTavern gives a silhouette to every persona that has no picture. That is nobody's portrait. */
import { inflateSync } from "node:zlib";
import { attempt } from "es-toolkit";
import { sha256 } from "../../carriers/bytes.ts";
import { splitPng } from "../../carriers/png-chunks.ts";

/** Hashes of its rows, as shipped and as an upload encodes them. The compressed bytes vary with the machine's zlib. */
const STOCK_ROWS = [
  "7e0adaa1807342baa8b25331ac3089eb3f6e0f8162acf080830de363e43620d7",
  "268d3f806837982381d383f3cd59cb85115fbf8201b117eb5bf378829dad01f6",
];
/** 512 by 768 with alpha, and a filter byte to each row. */
const MOST_BYTES = (512 * 4 + 1) * 768;

export function isStockPicture(bytes: Uint8Array): boolean {
  const [, rows] = attempt(() => {
    const parts = splitPng(bytes).chunks.flatMap(({ type, data }) => (type === "IDAT" ? [data] : []));
    return inflateSync(Buffer.concat(parts), { maxOutputLength: MOST_BYTES });
  });
  return rows !== null && STOCK_ROWS.includes(sha256(rows));
}
