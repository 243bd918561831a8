import {
  autocompletion,
  type Completion,
  type CompletionSource,
  completionStatus,
  startCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  Direction,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { EVERY_PRONOUN_MACRO, findMacros, type MacroMeaning } from "../../../shared/lenses/macros.ts";
import type { Lens } from "../../../shared/lenses/platform-fields.ts";
import { findGaps } from "../../../shared/writing/gaps.ts";

const OPEN_MACRO = /\{\{\w*$/;
const LONGEST_MACRO = 40;

const MEANINGS: Record<MacroMeaning, string> = {
  user: "This persona's name",
  char: "The character's name",
  subjective: "she, he, they",
  objective: "her, him, them",
  possessive: "her, his, their",
  reflexive: "herself, himself, themselves",
  standalone: "hers, his, theirs",
  be: "is, are",
  newline: "A line break",
  comment: "A note that is not sent",
  "run-time": "Filled in during the chat",
};

/** Isolated, so that a macro at the start of an Arabic line does not turn the line around. */
function macroMark(className: string, title: string): Decoration {
  return Decoration.mark({ class: className, attributes: { dir: "ltr", title }, bidiIsolate: Direction.LTR });
}

const GAP = Decoration.mark({ class: "cm-gap", attributes: { title: "Still to be filled in" } });

function markFor(spelling: string, lens: Lens): Decoration {
  const meaning = lens.macros[spelling];
  return meaning
    ? macroMark("cm-macro", MEANINGS[meaning])
    : macroMark(
        "cm-macro cm-macro-unknown",
        EVERY_PRONOUN_MACRO[spelling] ? "Rewritten for this app on export" : "Sent as typed",
      );
}

function highlighting(lens: Lens): Extension {
  const marksIn = (view: EditorView): DecorationSet =>
    Decoration.set(
      view.visibleRanges.flatMap(({ from: start, to: end }) => {
        const text = view.state.sliceDoc(start, end);
        return [
          ...findMacros(text).map(({ from, to, spelling }) =>
            markFor(spelling, lens).range(start + from, start + to),
          ),
          ...findGaps(text).map(({ from, to }) => GAP.range(start + from, start + to)),
        ];
      }),
      true,
    );
  return ViewPlugin.define(
    (view) => ({
      marks: marksIn(view),
      update(update: ViewUpdate): void {
        if (update.docChanged || update.viewportChanged) this.marks = marksIn(update.view);
      },
    }),
    {
      decorations: ({ marks }) => marks,
      provide: (plugin) =>
        EditorView.bidiIsolatedRanges.of((view) => view.plugin(plugin)?.marks ?? Decoration.none),
    },
  );
}

function completions(lens: Lens): CompletionSource {
  const options = Object.entries(lens.macros)
    .filter(([spelling]) => spelling.startsWith("{{"))
    .map(
      ([label, meaning], index): Completion => ({
        label,
        detail: MEANINGS[meaning],
        // A table lists its commonest macros first.
        boost: meaning === "run-time" ? -99 : -index,
        apply: (view, _completion, from, to) => {
          const rest = /^\w*\}\}/.exec(view.state.sliceDoc(to, to + LONGEST_MACRO))?.[0] ?? "";
          view.dispatch({
            changes: { from, to: to + rest.length, insert: label },
            selection: { anchor: from + label.length },
            userEvent: "input.complete",
          });
        },
      }),
    );
  return (context) => {
    const typed = context.matchBefore(OPEN_MACRO);
    return typed && { from: typed.from, options, validFor: /^\{\{\w*$/ };
  };
}

/** In place of CodeMirror's own trigger, which starts a query after every letter of ordinary prose. */
const completeInsideBraces = EditorView.updateListener.of(({ view, state, transactions }) => {
  if (!transactions.some((change) => change.isUserEvent("input.type")) || completionStatus(state)) return;
  const { head } = state.selection.main;
  if (OPEN_MACRO.test(state.sliceDoc(Math.max(0, head - LONGEST_MACRO), head))) startCompletion(view);
});

/** Highlights and completes the macros that this lens's app knows, and marks a template's gaps. */
export function macroSupport(lens: Lens): Extension {
  return [
    highlighting(lens),
    completeInsideBraces,
    autocompletion({
      activateOnTyping: false,
      override: [completions(lens)],
      icons: false,
      maxRenderedOptions: 6,
      interactionDelay: 0,
    }),
  ];
}
