import type { CallName } from "./index.ts";

/** The calls that quitting would cut short at a cost, each with the words that the window shows meanwhile. */
export const LONG_WORK: Partial<Record<CallName, string>> = {
  "library.backUp": "Backing up",
  "library.restore": "Restoring",
  "library.finishRestore": "Restoring",
  "persona.purge": "Deleting",
  "import.run": "Importing",
  "import.choose": "Importing",
  "import.samples": "Importing",
  "export.save": "Exporting",
  "board.export": "Exporting",
  "board.saveImage": "Exporting",
  "drawing.save": "Exporting",
  "merge.apply": "Merging",
  "sillytavern.send": "Sending",
  "persona.duplicate": "Duplicating",
  "board.add": "Adding pictures",
  "import.portrait": "Loading a portrait",
  "portrait.pick": "Loading a portrait",
  "portrait.download": "Loading a portrait",
  "portrait.fromFile": "Loading a portrait",
  "board.asPortrait": "Loading a portrait",
  "drawing.keep": "Loading a portrait",
  "drawing.create": "Drawing",
  "description.write": "Describing a board",
};
