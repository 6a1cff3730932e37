import "./embed.css";
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import { Notices } from "../player/notices/notices.tsx";
import { StageInput } from "../player/stage/stage-input.tsx";
import { KeepButton } from "../player/stage/stage-key.tsx";
import { StageView } from "../player/stage/stage-view.tsx";
import { Timeline } from "../player/transport/timeline.tsx";
import { PlayButton, ResetButton, SpeedPicker, StepButtons } from "../player/transport/transport.tsx";
import { prefersReducedMotion } from "../store/appearance.ts";
import { EMBED, type EmbedButton } from "../store/embed.ts";
import { ErrorText } from "../ui/error-text.tsx";
import { Notice } from "../ui/notice.tsx";
import { useSize } from "../ui/use-size.ts";
import { AboutButton, useDescription } from "./about.tsx";
import { useAnalysis } from "./analysis.ts";
import { layoutFor, type Pane } from "./layout.ts";
import { ExtrasOnDemand } from "./load-extras.tsx";
import { OpenInFull } from "./open-in-full.tsx";
import { PlotsPane, useSliders, ValuesPane } from "./panes.tsx";
import { StartOver } from "./start-over.tsx";

const PANE_TITLES = { values: "Values", plots: "Plots" };

export function Failure({
  title,
  error,
  children,
}: {
  title: string;
  error: Error;
  children: ComponentChildren;
}) {
  return (
    <main class="embed-failure">
      <Notice kind="error" title={title}>
        <ErrorText error={error} />
      </Notice>
      <p>{children}</p>
    </main>
  );
}

function Title() {
  const { engine, run } = usePlayer();
  const title = useComputed(() => {
    const { title, model } = run.description.value ?? {};
    return title || engine.models().find(({ name }) => name === model)?.title || "Least Action";
  });
  useSignalEffect(() => {
    document.title = title.value;
  });
  return <h1 title={title}>{title}</h1>;
}

function Controls() {
  const { view, run } = usePlayer();
  const { buttons, autoplay } = view.get(EMBED);
  const has = (button: EmbedButton) => buttons.includes(button);
  // A reader who asks for less motion gets no autoplay, and a motion that ends stays paused.
  const needsPlay = autoplay && (prefersReducedMotion() || Number.isFinite(run.end.value));
  return (
    <fieldset class="embed-controls" aria-label="Playback">
      {(has("play") || needsPlay) && <PlayButton />}
      {has("reset") && <ResetButton />}
      {has("step") && <StepButtons />}
      {has("timeline") && <Timeline />}
      {has("speed") && <SpeedPicker />}
      {has("keep") && <KeepButton />}
    </fieldset>
  );
}

function Player({ site }: { site?: string }) {
  const { view, presence } = usePlayer();
  const main = useRef<HTMLElement>(null);
  const size = useSize(main).value ?? { width: innerWidth, height: innerHeight, pixelRatio: 1 };
  useLayoutEffect(() => (main.current ? presence.watch(main.current) : undefined), [presence]);
  const { buttons, plots } = view.get(EMBED);
  const sliders = useSliders();
  const offered = { values: useComputed(() => sliders.value.length > 0).value, plots: plots.length > 0 };
  const panes = (["values", "plots"] as const).filter((pane) => offered[pane]);
  const extras = useRef<HTMLDivElement>(null);
  const { places, cramped, startsOpen } = layoutFor(size, useSize(extras).value?.height ?? 0, panes);
  const chosen = useSignal<Pane | "none" | null>(null);
  const open = chosen.value ?? (startsOpen ? panes[0] : "none");
  const placeOf = (pane: Pane) => (offered[pane] && (!cramped || open === pane) ? places[pane] : undefined);
  const description = useDescription();
  const leftOut = useAnalysis();
  return (
    <main class="embed" ref={main}>
      <header class="embed-head">
        <Title />
        {cramped &&
          panes.map((pane) => (
            <button
              key={pane}
              type="button"
              class="button button-quiet"
              aria-pressed={open === pane}
              onClick={() => {
                chosen.value = open === pane ? "none" : pane;
              }}
            >
              {PANE_TITLES[pane]}
            </button>
          ))}
        <AboutButton paragraphs={[description, leftOut]} />
        {(offered.values || buttons.includes("drag")) && <StartOver />}
        {site && buttons.includes("open") && <OpenInFull site={site} />}
      </header>
      {description && <p class="embed-description">{description}</p>}
      <div class="embed-body">
        <div class="embed-stage" hidden={placeOf("plots") === "over"}>
          <StageView fixedRuns={!buttons.includes("keep")}>
            {buttons.includes("drag") && <StageInput gestures={false} />}
          </StageView>
        </div>
        {placeOf("values") && <ValuesPane sliders={sliders} place={places.values} />}
        {placeOf("plots") && <PlotsPane place={places.plots} />}
      </div>
      {leftOut && <p class="embed-left-out">{leftOut}</p>}
      <div ref={extras}>
        <ExtrasOnDemand />
      </div>
      <Notices />
      <Controls />
    </main>
  );
}

/** The compact player, which fills its window. `site` is the full page's address, if there is one. */
export function Embed({ site }: { site?: string }) {
  const { links, view, appearance } = usePlayer();
  useSignalEffect(() => {
    appearance.choice.value = view.get(EMBED).theme;
  });
  const link = links.state.value;
  if (link.status === "opening") return <p class="splash">Opening the scenario…</p>;
  if (link.status === "open") return <Player site={site} />;
  return (
    <Failure title="This link cannot be opened." error={link.error}>
      Tell the author of this page: the frame’s address needs to be copied again, or mended.
    </Failure>
  );
}
