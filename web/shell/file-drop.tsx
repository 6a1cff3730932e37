import "./file-drop.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { SCENARIO_LIMIT } from "../../src/package/arguments.ts";
import { textOfFile } from "../../src/package/text.ts";
import { useTableOpener } from "../panels/data/entry.ts";
import { useCommands } from "../panels/editor/entry.tsx";
import { usePlayer } from "../player/context.tsx";
import { EMBED, isHidden } from "../store/embed.ts";

/** By its name, or by beginning as JSON or a comment does. One that is broken is still for the editor to show. */
async function isScenario(file: File): Promise<boolean> {
  if (/\.json[c5]?$/i.test(file.name)) return true;
  if (file.size > SCENARIO_LIMIT || /\.[ct]sv$/i.test(file.name)) return false;
  // A file that cannot be read, such as a folder, gets its message from whatever opens it.
  const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
  return /^\s*(\{|\/[/*])/.test(textOfFile(new Uint8Array(bytes)));
}

/** Opens a file that is dropped anywhere on the page, unless a part of the page has taken it. */
export function FileDrop() {
  const player = usePlayer();
  const run = useCommands();
  const openTable = useTableOpener();
  const over = useSignal(false);
  const embed = player.view.get(EMBED);
  const takesScenarios = !isHidden(embed, "editor");
  const takesTables = !isHidden(embed, "data") && player.links.state.value.status === "open";

  useEffect(() => {
    if (!takesScenarios && !takesTables) return undefined;
    async function open(file: File) {
      if (takesTables && !(await isScenario(file))) {
        // A table over a dialog may be a class list, which must not slip into the link unseen.
        if (!document.querySelector("dialog[open]")) openTable(file);
      } else if (takesScenarios) run(async ({ openFile }) => !(await openFile(player, file)));
    }
    function onDrag(event: DragEvent) {
      const isOurs = !event.defaultPrevented && event.dataTransfer?.types.includes("Files") === true;
      over.value = isOurs && event.type === "dragover";
      if (!isOurs) return;
      event.preventDefault();
      const file = event.type === "drop" && event.dataTransfer?.files[0];
      if (file) open(file);
    }
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => {
      for (const type of types) removeEventListener(type, onDrag);
    };
  }, [player, takesScenarios, takesTables]);

  const kinds = [takesScenarios && "a scenario file", takesTables && "a table of readings"].filter(Boolean);
  return over.value ? <p class="file-drop">Drop {kinds.join(" or ")} to open it</p> : null;
}
