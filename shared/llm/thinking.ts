export interface SplitReply {
  /** What a reasoning model thought aloud, without its tags. */
  thinking: string;
  answer: string;
  /** The reply ends inside its thinking: more is on the way, or it was cut off there. */
  isUnclosed: boolean;
}

const TAG = /<(\/?)think(?:ing)?>/gi;

/**
 * Parts a reply, whole or still arriving, into thinking and answer. A closing tag may stand alone, as some chat
 * templates write the opening one into the prompt. An opening tag that is never closed counts only at the start of a line.
 */
export function splitThinking(reply: string): SplitReply {
  const thoughts: string[] = [];
  let answer = "";
  let from = 0;
  let opening: RegExpExecArray | undefined;
  for (const tag of reply.matchAll(TAG)) {
    if (!tag[1]) {
      opening ??= tag;
      continue;
    }
    if (opening) {
      answer += reply.slice(from, opening.index);
      from = opening.index;
    }
    const before = reply.slice(from, tag.index).replace(TAG, "");
    if (opening || thoughts.length === 0) thoughts.push(before);
    else answer += before;
    from = tag.index + tag[0].length;
    opening = undefined;
  }
  const end =
    opening && /(?:^|\n)[ \t]*$/.test(reply.slice(from, opening.index)) ? opening.index : reply.length;
  answer += reply.slice(from, end);
  thoughts.push(reply.slice(end).replace(TAG, ""));
  return {
    thinking: thoughts
      .map((thought) => thought.trim())
      .filter(Boolean)
      .join("\n\n"),
    answer: answer.trim(),
    isUnclosed: end < reply.length,
  };
}
