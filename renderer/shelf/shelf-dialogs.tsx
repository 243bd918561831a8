import type { ReactElement } from "react";
import { CombineDialog } from "../editor/variants/combine-dialog.tsx";
import { Palette } from "../palette/palette.tsx";
import { DamagedDialog } from "./damaged-dialog.tsx";
import { moveToTypedFolder, renameGroup } from "./filing-actions.ts";
import { NameDialog } from "./name-dialog.tsx";
import { PurgeDialog } from "./purge-dialog.tsx";
import type { ShelfDialog } from "./shelf-store.ts";
import { TagDialog } from "./tag-dialog.tsx";

export default function ShelfDialogs({ dialog }: { dialog: ShelfDialog }): ReactElement {
  switch (dialog.kind) {
    case "palette":
      return <Palette />;
    case "damaged":
      return <DamagedDialog />;
    case "tag":
      return <TagDialog ids={dialog.ids} />;
    case "combine":
      return <CombineDialog ids={dialog.ids} />;
    case "purge":
      return <PurgeDialog ids={dialog.ids} />;
    case "new-folder":
      return (
        <NameDialog
          title="Move to a folder"
          action="Move"
          onSubmit={(folder) => moveToTypedFolder(dialog.ids, folder)}
        />
      );
    case "rename": {
      const { group } = dialog;
      return (
        <NameDialog
          title={`Rename ${group.kind}`}
          action="Rename"
          initial={group.name}
          onSubmit={(name) => renameGroup(group, name)}
        />
      );
    }
  }
}
