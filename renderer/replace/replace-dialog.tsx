import { type ReactElement, useCallback, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import type { InputOf } from "../../shared/ipc/index.ts";
import { countOf, formatNumber } from "../../shared/library/wording.ts";
import type { TextHit } from "../../shared/writing/find-text.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, TextInput } from "../ui/inputs.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { attempt } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { useSettledValue } from "../ui/use-settled.ts";
import { HitList } from "./hit-list.tsx";
import styles from "./replace.module.css";
import { replaceHits } from "./replace-actions.ts";

const SCOPES = [
  { value: "persona", label: "This persona" },
  { value: "library", label: "Whole library" },
] as const;

type Search = InputOf<"text.find">;

interface Found {
  search?: Search;
  hits: TextHit[];
  error?: string;
}

/** The last answer stays on show until the next comes, and says which search it is for. */
function useHits(typed: Search): Found {
  const search = useSettledValue(typed);
  const { value, error } = useAnswer(
    useCallback(
      async () => ({ search, hits: search.find ? await invoke("text.find", search) : [] }),
      [search],
    ),
  );
  return { hits: [], ...value, error };
}

export default function ReplaceDialog({ onClose }: { onClose: () => void }): ReactElement {
  const openId = useDraft(({ id }) => id);
  const [scope, setScope] = useState<"persona" | "library">("persona");
  const [query, setQuery] = useState({ find: "", matchCase: false, wholeWord: false });
  const [replacement, setReplacement] = useState("");
  const [leftOut, setLeftOut] = useState<ReadonlySet<string>>(new Set());
  const search = useMemo(
    () => ({ ...query, ids: openId && scope === "persona" ? [openId] : undefined }),
    [query, openId, scope],
  );
  const { hits, error, search: answered } = useHits(search);
  const chosen = hits.filter(({ hit }) => !leftOut.has(hit));
  const isCurrent = answered === search;

  function choose(some: TextHit[], isChosen: boolean): void {
    const names = new Set(some.map(({ hit }) => hit));
    setLeftOut(new Set([...[...leftOut].filter((hit) => !names.has(hit)), ...(isChosen ? [] : names)]));
  }

  function apply(): Promise<void> {
    flushSync(onClose);
    const ids = [...new Set(chosen.map(({ id }) => id))];
    return replaceHits({ ...query, ids, replacement, hits: chosen.map(({ hit }) => hit) });
  }

  const footer = (
    <>
      <span className={styles.total} role="status">
        {hits.length > 0 &&
          `${countOf(hits.length, "hit")} in ${countOf(new Set(hits.map(({ id }) => id)).size)}`}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!isCurrent || !chosen.length} onClick={() => attempt(apply)}>
        {chosen.length ? `${replacement ? "Replace" : "Remove"} ${formatNumber(chosen.length)}` : "Replace"}
      </Button>
    </>
  );
  return (
    <Dialog title="Find and replace" size="lg" className={styles.dialog} footer={footer} onClose={onClose}>
      <div className={styles.form}>
        <Field label="Find">
          <TextInput
            autoFocus
            maxLength={1000}
            value={query.find}
            onChange={(find) => setQuery({ ...query, find })}
          />
        </Field>
        <Field label="Replace with">
          <TextInput value={replacement} onChange={setReplacement} />
        </Field>
        <div className={styles.options}>
          {openId && <Segmented label="Where" options={SCOPES} value={scope} onChange={setScope} />}
          <Checkbox
            label="Match case"
            checked={query.matchCase}
            onChange={(matchCase) => setQuery({ ...query, matchCase })}
          />
          <Checkbox
            label="Whole words"
            checked={query.wholeWord}
            onChange={(wholeWord) => setQuery({ ...query, wholeWord })}
          />
        </div>
      </div>
      {error && <Notice tone="danger">{error}</Notice>}
      {!hits.length && !error && (
        <p className={styles.empty}>
          {answered?.find
            ? "Nothing matches."
            : "Looks in every text, block and variant. You see each change before it is made."}
        </p>
      )}
      <HitList hits={hits} replacement={replacement} leftOut={leftOut} onChoose={choose} />
    </Dialog>
  );
}
