import { sortBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { countOf } from "../../shared/library/wording.ts";
import type {
  FileResult,
  ImportChoice,
  ImportReport,
  PersonaOutcome,
} from "../../shared/reports/import-report.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { openImported } from "./actions.ts";
import { CloserLook } from "./closer-look.tsx";
import { FileRow } from "./file-row.tsx";
import styles from "./import-dialog.module.css";
import { isHeldBack, type Question, questionsIn, summarise, withAnswers } from "./import-summary.ts";
import { closeTransfer } from "./transfer-store.ts";

const FILES_A_PAGE = 100;

/** What needs the user comes first. */
function urgency({ error, personas, warnings }: FileResult): number {
  return personas.some(isHeldBack) ? 0 : error ? 1 : warnings.length ? 2 : 3;
}

export default function ImportDialog({ job, first }: { job: string; first: ImportReport }): ReactElement {
  const [report, setReport] = useState(first);
  const [order] = useState(() =>
    sortBy([...first.files.entries()], [([, file]) => urgency(file)]).map(([index]) => index),
  );
  const [shown, setShown] = useState(FILES_A_PAGE);
  const [busyWith, setBusyWith] = useState<ImportChoice>();
  const questions = questionsIn(report);
  const isOneQuestion =
    first.files.length === 1 &&
    first.files.every(({ personas, warnings }) => personas.length <= 1 && !warnings.length);
  const [looking, setLooking] = useState(isOneQuestion ? questions[0] : undefined);
  const leaveLook = (): void => (isOneQuestion ? closeTransfer() : setLooking(undefined));

  async function choose(choice: ImportChoice, chosen: Question[]): Promise<void> {
    setBusyWith(choice);
    const personas = chosen.map(({ file, persona }) => ({ path: file.path, key: persona?.key ?? "" }));
    const answers = await attempt(() => invoke("import.choose", { job, choice, personas }));
    setBusyWith(undefined);
    if (!answers) return;
    setReport((earlier) => withAnswers(earlier, answers));
    openImported(answers);
    if (answers.files.some(({ error }) => error)) setLooking(undefined);
    else leaveLook();
  }

  if (looking) {
    return (
      <CloserLook
        job={job}
        question={looking}
        busyWith={busyWith}
        onChoose={(choice) => choose(choice, [looking])}
        onClose={leaveLook}
      />
    );
  }

  const having = (outcome: PersonaOutcome): Question[] =>
    questions.filter(({ persona }) => persona?.outcome === outcome);
  const [copies, characters] = [having("different"), having("character")];
  const forAll = (choice: ImportChoice, chosen: Question[], label: string): ReactElement => (
    <Button size="sm" busy={busyWith === choice} onClick={() => choose(choice, chosen)}>
      {label}
    </Button>
  );
  return (
    <Dialog
      title="Import results"
      description={summarise(report)}
      className={styles.results}
      onClose={closeTransfer}
      footer={
        <Button variant="primary" onClick={closeTransfer}>
          Done
        </Button>
      }
    >
      <div className={styles.stack}>
        {copies.length > 1 && (
          <Notice
            action={
              <div className={styles.buttons}>
                {forAll("update", copies, "Update all")}
                {forAll("keep-both", copies, "Keep both of each")}
              </div>
            }
          >
            Your library has different copies of {countOf(copies.length)}. Updating puts the old version in
            History.
          </Notice>
        )}
        {characters.length > 1 && (
          <Notice action={forAll("as-persona", characters, "Import all as personas")}>
            {characters.length} files are character cards, not personas.
          </Notice>
        )}
        <ul className={styles.files}>
          {order.slice(0, shown).map((index) => {
            const file = report.files[index] as FileResult;
            return <FileRow key={index} file={file} onLook={(persona) => setLooking({ file, persona })} />;
          })}
        </ul>
        {order.length > shown && (
          <Button variant="ghost" onClick={() => setShown(shown + FILES_A_PAGE)}>
            Show more ({countOf(order.length - shown, "file")} left)
          </Button>
        )}
      </div>
    </Dialog>
  );
}
