import "./header.css";
import { ExportButton } from "../export/export-button.tsx";
import { GalleryButton } from "../gallery/gallery-button.tsx";
import { EditorActions } from "../panels/editor/entry.tsx";
import { usePlayer } from "../player/context.tsx";
import { PresentButton, usePresenting } from "../present/entry.tsx";
import { ShareButton } from "../share/share-button.tsx";
import { EMBED, isHidden } from "../store/embed.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { FileDrop } from "./file-drop.tsx";
import { PresetPicker } from "./preset-picker.tsx";
import { ThemeSwitch } from "./theme-switch.tsx";

/** Two paths between the same two points. */
const MARK =
  "M4 19C6 9 11 5 20 5M4 19c8 1 6-10 16-14M4 18a1 1 0 1 0 0 2 1 1 0 0 0 0-2M20 4a1 1 0 1 0 0 2 1 1 0 0 0 0-2";
const UNDO = "M8.5 5.5 4.5 9.5l4 4M5 9.5h9.5a4.75 4.75 0 0 1 0 9.5H11";
const REDO = "M15.5 5.5l4 4-4 4M19 9.5H9.5a4.75 4.75 0 0 0 0 9.5H13";

export function Header() {
  const { doc, view } = usePlayer();
  const embed = view.get(EMBED);
  return (
    <header class="header" hidden={usePresenting().value}>
      <span class="header-name">
        <Icon path={MARK} />
        Least Action
      </span>
      <div class="header-systems">
        <GalleryButton />
        <PresetPicker />
      </div>
      {!isHidden(embed, "editor") && <EditorActions />}
      <FileDrop />
      <div class="header-tools">
        <Button kind="quiet" label="Undo" icon={UNDO} unavailable={!doc.canUndo.value} onClick={doc.undo} />
        <Button kind="quiet" label="Redo" icon={REDO} unavailable={!doc.canRedo.value} onClick={doc.redo} />
        <ThemeSwitch />
      </div>
      <div class="header-actions">
        <PresentButton />
        {!isHidden(embed, "export") && <ExportButton />}
        {!isHidden(embed, "share") && <ShareButton />}
      </div>
    </header>
  );
}
