import { inflateSync } from "node:zlib";
import { unzipSync } from "fflate";

/** All the text in a file, with zips opened and PNG text decoded. Written apart from the product's readers. */
export function visibleText(bytes) {
  const file = Buffer.from(bytes);
  if (file.toString("latin1", 0, 2) === "PK")
    return Object.values(unzipSync(file)).map(visibleText).join("\n");
  if (file.toString("latin1", 1, 4) !== "PNG") {
    const text = file.toString();
    const embedded = [...text.matchAll(/iVBORw0KGgo[\w+/=]+/g)].map(([data]) =>
      visibleText(Buffer.from(data, "base64")),
    );
    return [text, ...embedded].join("\n");
  }
  return textChunks(file)
    .map(({ text }) => text)
    .join("\n");
}

export function chunksOf(png) {
  const file = Buffer.from(png);
  const chunks = [];
  for (let at = 8; chunks.at(-1)?.type !== "IEND"; at += 12 + file.readUInt32BE(at)) {
    chunks.push({
      type: file.toString("latin1", at + 4, at + 8),
      data: file.subarray(at + 8, at + 8 + file.readUInt32BE(at)),
    });
  }
  return chunks;
}

export function textChunks(png) {
  return chunksOf(png)
    .filter(({ type }) => /^(tE|zT|iT)Xt$/.test(type))
    .map(({ type, data }) => {
      const keyword = data.toString("latin1", 0, data.indexOf(0));
      const rest = data.subarray(keyword.length + 1);
      const stored = (type === "zTXt" ? inflateSync(rest.subarray(1)) : rest)
        .toString("latin1")
        .replaceAll("\0", "");
      return {
        type,
        keyword,
        text: /^[\w+/=]+$/.test(stored) ? Buffer.from(stored, "base64").toString() : stored,
      };
    });
}
