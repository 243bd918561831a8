import { useEffect, useState } from "react";
import { messageOf } from "../../shared/studio-error.ts";

export interface Answer<Value> {
  value?: Value;
  error?: string;
}

/** The outcome of the latest `ask`, which has to be memoised. The last answer stays until the next comes. */
export function useAnswer<Value>(ask: () => Promise<Value>): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  useEffect(() => {
    let isLatest = true;
    ask().then(
      (value) => isLatest && setAnswer({ value }),
      (error) => isLatest && setAnswer({ error: messageOf(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, [ask]);
  return answer;
}
