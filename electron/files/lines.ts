import { decodeText } from "../../codecs/carriers/bytes.ts";
import { LIMITS, mebibytes, overLimit } from "../../codecs/common/limits.ts";

const LINE_FEED = 0x0a;

/** Splits on LF alone, and stops at a line too long to be a row. `readline` does neither. */
export async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      yield decodeText(Buffer.concat([...pieces, chunk.subarray(start, end)]));
      [pieces, length, start] = [[], 0, end + 1];
    }
    pieces.push(chunk.subarray(start));
    length += chunk.length - start;
    if (length > LIMITS.lineBytes) throw overLimit(`A row is longer than ${mebibytes(LIMITS.lineBytes)}.`);
  }
  if (length) yield decodeText(Buffer.concat(pieces));
}
