import { type ReactElement, type ReactNode, useCallback } from "react";
import type { CloserLook as Look } from "../../shared/ipc/transfer.ts";
import { findMacros } from "../../shared/lenses/macros.ts";
import { displayName } from "../../shared/library/wording.ts";
import type { ImportChoice } from "../../shared/reports/import-report.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { setPortrait } from "../editor/portrait/portrait-actions.ts";
import { openPersona } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { usePictureUrl } from "../ui/use-picture-url.ts";
import styles from "./closer-look.module.css";
import type { Entry } from "./import-results.ts";

function Picture({ picture }: { picture: NonNullable<Look["picture"]> }): ReactElement {
  const url = usePictureUrl(picture);
  return (
    <figure className={styles.picture}>
      <img src={url} alt="The portrait in the file" />
      <figcaption>
        {picture.width} × {picture.height}, kept at full size
      </figcaption>
    </figure>
  );
}

function MarkedText({ title, text }: { title: string; text: string }): ReactElement {
  const macros = findMacros(text);
  return (
    <section className={styles.column}>
      <h3>{title}</h3>
      <p className={styles.text} dir="auto">
        {macros.flatMap(({ from, text: macro }, index) => [
          text.slice(macros[index - 1]?.to ?? 0, from),
          <mark key={from}>{macro}</mark>,
        ])}
        {text.slice(macros.at(-1)?.to ?? 0)}
      </p>
    </section>
  );
}

function PortraitButtons({
  job,
  path,
  onDone,
}: {
  job: string;
  path: string;
  onDone: () => void;
}): ReactElement {
  const openName = useDraft(({ draft }) => draft && displayName(draft.body.name));
  const use = (isNew: boolean): Promise<void> =>
    attempt(async () => {
      const portrait = await invoke("import.portrait", { job, path });
      if (isNew)
        openPersona(
          await invoke("persona.create", { draft: { body: { name: "", content: "", media: { portrait } } } }),
        );
      else setPortrait(portrait);
      onDone();
    });
  return (
    <>
      <Button variant={openName ? "secondary" : "primary"} onClick={() => use(true)}>
        New persona
      </Button>
      {openName && (
        <Button variant="primary" onClick={() => use(false)}>
          <span className={styles.name}>Use for {openName}</span>
        </Button>
      )}
    </>
  );
}

export interface AskingProps {
  entry: Entry;
  busyWith?: ImportChoice;
  onChoose: (choice: ImportChoice) => void;
  onClose: () => void;
}

/** Shows what importing a character, a text or a plain picture would bring, and asks. */
export function CloserLook({
  entry: { job, kind, file, persona },
  busyWith,
  onChoose,
  onClose,
}: AskingProps): ReactElement {
  const { path } = file;
  const key = persona?.key;
  const { value: look, error } = useAnswer(
    useCallback(() => invoke("import.look", { job, path, key }), [job, path, key]),
  );

  const accept = (label: string): ReactElement => (
    <Button variant="primary" busy={busyWith === "as-persona"} onClick={() => onChoose("as-persona")}>
      {label}
    </Button>
  );

  let view: { title: string; description: ReactNode; buttons: ReactNode; body?: ReactNode };
  if (!persona) {
    view = {
      title: "Use this picture as a portrait?",
      description: `${file.name}: ${file.error}`,
      buttons: <PortraitButtons job={job} path={path} onDone={onClose} />,
    };
  } else if (kind === "guess") {
    view = {
      title: `Add ${persona.name} as a persona?`,
      description: `${file.name} does not say whether it is one. All of its words would become the persona’s text.`,
      buttons: accept("Add as a persona"),
      body: look && <MarkedText title="Text" text={look.after} />,
    };
  } else {
    view = {
      title: `${persona.name} is a character card, not a persona`,
      description:
        "You can play it yourself: {{char}} and {{user}} then trade places. Greetings and examples stay with the original file.",
      buttons: accept("Import as a persona"),
      body: look && (
        <>
          <MarkedText title="As a character" text={look.before} />
          <MarkedText title="As your persona" text={look.after} />
        </>
      ),
    };
  }
  return (
    <Dialog
      title={view.title}
      description={view.description}
      size={persona ? "lg" : "md"}
      onClose={onClose}
      footer={
        <>
          <Button variant="ghost" onClick={onClose}>
            Not now
          </Button>
          {view.buttons}
        </>
      }
    >
      <div className={styles.look}>
        {error ? <Notice tone="danger">{error}</Notice> : !look && <Spinner size={20} />}
        {look?.picture && <Picture picture={look.picture} />}
        {view.body}
      </div>
    </Dialog>
  );
}
