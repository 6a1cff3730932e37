import "./caption.css";
import { useComputed, useSignalEffect } from "@preact/signals";
import { usePlayer } from "../player/context.tsx";
import { textOf } from "../store/view.ts";
import { TextWithTex } from "../ui/tex.tsx";

/** The scenario's title, which also names the browser's tab, and its description. */
export function Caption({ titleOnly }: { titleOnly?: boolean }) {
  const { engine, run, doc } = usePlayer();
  const system = useComputed(
    () => engine.models().find(({ name }) => name === doc.scenario.value.model)?.title,
  );
  const title = useComputed(() => textOf(doc.scenario.value.title) || system.value || "Untitled system");
  const text = useComputed(() => run.description.value?.description ?? "");
  useSignalEffect(() => {
    document.title = `${title.value} · Least Action`;
  });
  return (
    <div class="caption">
      <h1>
        {title}
        {system.value && !title.value.toLowerCase().includes(system.value.toLowerCase()) && (
          <small> {system}</small>
        )}
      </h1>
      {text.value && !titleOnly && (
        <p>
          <TextWithTex text={text.value} />
        </p>
      )}
    </div>
  );
}
