import { Film, Folder, FolderOpen, Image, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../ui/button.tsx";
import { chooseFolder } from "./board-actions.ts";
import styles from "./folder-guide.module.css";

const EXAMPLE: { icon: LucideIcon; name: string; depth: number; note?: string }[] = [
  { icon: FolderOpen, name: "your folder", depth: 0 },
  { icon: Folder, name: "appearance", depth: 1, note: "Their looks" },
  { icon: Image, name: "face.png", depth: 2 },
  { icon: Image, name: "outfit.jpg", depth: 2 },
  { icon: Image, name: "harbour.jpg", depth: 1, note: "Their vibe" },
  { icon: Film, name: "storm.mp4", depth: 1, note: "Ten frames" },
];

/** The empty state, which teaches the folder's layout. */
export function FolderGuide(): ReactElement {
  return (
    <div className={styles.guide}>
      <div className={styles.words}>
        <h2>Show a model who they are</h2>
        <p>
          A board is up to eight pictures and clips from one folder. What is in its <code>appearance</code>{" "}
          folder is their looks; everything beside that is their vibe. Your files are never changed.
        </p>
        <div className={styles.action}>
          <Button icon={FolderOpen} onClick={() => chooseFolder()}>
            Choose a folder…
          </Button>
          or drop one here
        </div>
      </div>
      <ul className={styles.tree} aria-label="An example folder">
        {EXAMPLE.map(({ icon: Icon, name, depth, note }) => (
          <li key={name} style={{ paddingInlineStart: depth * 18 }}>
            <Icon size={15} aria-hidden />
            <code>{name}</code>
            {note && <span>{note}</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
