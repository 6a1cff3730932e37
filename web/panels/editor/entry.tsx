// The ways into the editor. They are on every screen, so they load the rest only when used.
import "./entry.css";
import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { usePlayer } from "../../player/context.tsx";
import { Button } from "../../ui/button.tsx";
import { useOpenPanel } from "../open-panel.ts";
import { takeDraftToResume } from "./draft/resume.ts";

export const PLUS = "M12 5v14M5 12h14";
export const PENCIL = "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5";

type Commands = typeof import("./draft/commands.ts");

/** Runs a command, and opens the editor if it answers true. */
export function useCommands() {
  const panel = useOpenPanel();
  return async (command: (commands: Commands) => boolean | Promise<boolean>) => {
    // If the code cannot be fetched, the panel says so.
    const commands = await import("./draft/commands.ts").catch(() => null);
    if (commands && !(await command(commands))) return;
    panel.value = "editor";
    requestAnimationFrame(() => document.getElementById("tab-editor")?.scrollIntoView({ block: "nearest" }));
  };
}

export function EditorActions() {
  const player = usePlayer();
  const run = useCommands();
  const state = player.links.state.value;
  const builtIn = useComputed(() => typeof player.doc.scenario.value.model === "string");
  const isOwn = state.status === "open" && !state.origin && !builtIn.value;
  useEffect(() => {
    const id = takeDraftToResume();
    if (id) run(({ openDraft }) => openDraft(player, id, true));
  }, [player]);

  const start = (name: "newModel" | "editCopy") =>
    run((commands) => {
      commands[name](player);
      return true;
    });

  return (
    <div class="editor-actions">
      <Button
        kind="quiet"
        icon={PENCIL}
        unavailable={state.status !== "open"}
        onClick={() => (isOwn ? run(() => true) : start("editCopy"))}
      >
        {isOwn ? "Edit" : "Edit a copy"}
      </Button>
      <Button kind="quiet" icon={PLUS} onClick={() => start("newModel")}>
        New model
      </Button>
    </div>
  );
}

/** Over the stage while the editor shows the error itself: a notice below would move the form as one types. */
export function StageNote() {
  const { run } = usePlayer();
  const hasMotion = useComputed(() => run.motion.value !== null);
  if (!run.error.value) return null;
  return hasMotion.value ? (
    <p class="stage-note">Showing the last good version</p>
  ) : (
    <p class="stage-note stage-note-empty">The motion shows here as soon as the model is complete.</p>
  );
}
