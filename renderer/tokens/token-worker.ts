import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/** Text such as `<|endoftext|>` is counted as the plain text that it is. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

self.onmessage = ({ data, ports: [reply] }: MessageEvent<string>): void =>
  reply?.postMessage(countTokens(data, AS_TEXT));
