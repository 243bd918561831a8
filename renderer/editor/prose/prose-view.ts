import { acceptCompletion } from "@codemirror/autocomplete";
import { insertNewline, standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { identity, range } from "es-toolkit";
import { lensFor } from "../../../shared/lenses/platform-fields.ts";
import type { DocumentView } from "../../documents/document-store.ts";
import { changeBetween } from "../../documents/text-change.ts";
import { useShelf } from "../../shelf/shelf-store.ts";
import { TOAST_ROOM } from "../../ui/point-at.ts";
import { SHOW_CHANGE } from "../show-change.ts";
import { macroSupport } from "./macros.ts";
import { notePassage, type Passage } from "./passage.ts";

const TOOLTIP_GAP = 8;
const OWN_DIRECTION = Decoration.line({ attributes: { dir: "auto" } });

const lineDirections: Extension = [
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.of(({ state: { doc }, viewport }) => {
    const numbers = range(doc.lineAt(viewport.from).number, doc.lineAt(viewport.to).number + 1);
    return Decoration.set(numbers.map((number) => OWN_DIRECTION.range(doc.line(number).from)));
  }),
];

/** CodeMirror measures every ancestor to keep the caret in view, which most keystrokes have no need of. */
function skipIdleScrolling(page: Element): Extension {
  return EditorView.scrollHandler.of((view, { head }) => {
    const { top, bottom } = page.getBoundingClientRect();
    const [paragraph, offset] = [view.lineBlockAt(head), view.documentTop];
    return offset + paragraph.top >= top && offset + paragraph.bottom <= bottom;
  });
}

export interface ProseOptions<Draft> {
  of: DocumentView<Draft>;
  label: string;
  prompt: string;
  read: (draft: Draft) => string | undefined;
  write: (text: string) => void;
}

/**
 * A text box tied straight to one field of the draft, so that a keystroke renders nothing in React and lays
 * out one line. It has no history of its own: undo belongs to the whole draft. Returns its clean-up.
 */
export function mountProse<Draft>(
  parent: HTMLElement,
  { of: open, label, prompt, read, write }: ProseOptions<Draft>,
): () => void {
  const fieldText = (): string => {
    const { draft } = open.getState();
    return (draft && read(draft)) ?? "";
  };
  let text = fieldText();
  let isFollowing = false;
  const [macros, lock] = [new Compartment(), new Compartment()];
  const isReadOnly = (): boolean => open.getState().stored?.readOnly ?? false;
  const page = parent.closest("[data-page]") ?? parent;

  const view = new EditorView({
    doc: text,
    extensions: [
      EditorView.lineWrapping,
      lineDirections,
      placeholder(prompt),
      tooltips({
        position: "absolute",
        tooltipSpace: () => {
          const { top, bottom, left } = page.getBoundingClientRect();
          return { top, bottom, left, right: left + page.clientWidth - TOOLTIP_GAP };
        },
      }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Enter", run: insertNewline, shift: insertNewline },
        ...standardKeymap,
      ]),
      macros.of(macroSupport(lensFor(useShelf.getState().lens))),
      lock.of(EditorState.readOnly.of(isReadOnly())),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", spellcheck: "true" }),
      EditorView.scrollMargins.of(() => ({ top: 24, bottom: 40 })),
      skipIdleScrolling(page),
      EditorView.updateListener.of(({ selectionSet, docChanged, focusChanged, view }) => {
        if (selectionSet || docChanged || (focusChanged && view.hasFocus))
          notePassage(parent, passageIn(view));
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || isFollowing) return;
        // An imported text keeps its own line ends.
        text = state.doc.sliceString(0, undefined, text.includes("\r\n") ? "\r\n" : "\n");
        write(text);
      }),
    ],
  });
  // Set up in the page, each of its attributes would have the page's styles worked out again.
  parent.append(view.dom);

  function passageIn({ state: { doc, selection } }: EditorView): Passage | undefined {
    const { from, to, empty } = selection.main;
    if (empty) return undefined;
    const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    return {
      field: field?.getAttribute("data-field") ?? "",
      parts: () => [
        doc.sliceString(0, from, lineEnd),
        doc.sliceString(from, to),
        doc.sliceString(to, undefined, lineEnd),
      ],
    };
  }

  /** CodeMirror leaves the page's selection alone while it lacks the focus, and would take it up again with it. */
  function dropLeftSelection(): void {
    if (document.activeElement === view.contentDOM) return;
    const selection = getSelection();
    if (selection && view.contentDOM.contains(selection.anchorNode)) selection.removeAllRanges();
  }

  /** `caretFor` is given the end of what changed. Without it, the caret stays with the words that it was at. */
  function follow(caretFor?: (end: number) => number): void {
    text = fieldText();
    const changes = changeBetween(view.state.doc.toString(), view.state.toText(text).toString());
    if (caretFor) dropLeftSelection();
    isFollowing = true;
    view.dispatch({
      changes,
      selection: caretFor && { anchor: caretFor(changes.from + changes.insert.length) },
    });
    isFollowing = false;
  }

  /** Far quicker than a new box or a new state, each of which measures the font again. */
  function showNextRecord(): void {
    if (fieldText() !== text || view.state.selection.main.to > 0) follow(() => 0);
    if (view.state.readOnly !== isReadOnly())
      view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(isReadOnly())) });
    notePassage(parent, undefined);
  }

  const field = parent.closest("[data-field]");
  const showCaret = (): void =>
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main, { yMargin: TOAST_ROOM }) });
  field?.addEventListener(SHOW_CHANGE, showCaret);
  const stopDraft = open.subscribe((now, before) => {
    if (now.id !== before.id) showNextRecord();
    else if (fieldText() !== text)
      follow(now.outsideChanges === before.outsideChanges ? identity : undefined);
    // The next key would replace a text that was selected in another variant.
    else if (now.variant !== before.variant && !view.state.selection.main.empty)
      follow(() => view.state.selection.main.head);
  });
  const stopLens = useShelf.subscribe(({ lens }, before) => {
    if (lens !== before.lens) view.dispatch({ effects: macros.reconfigure(macroSupport(lensFor(lens))) });
  });
  return () => {
    field?.removeEventListener(SHOW_CHANGE, showCaret);
    notePassage(parent, undefined);
    stopDraft();
    stopLens();
    view.destroy();
  };
}
