import "./present.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Caption } from "../caption/caption.tsx";
import { useShowsAnswers } from "../player/answers/shown.ts";
import { usePlayer } from "../player/context.tsx";
import { Notices } from "../player/notices/notices.tsx";
import { Plot } from "../player/plots/plot.tsx";
import type { PlotStore } from "../player/plots/plot-store.ts";
import { PlotGrid, usePlotStore } from "../player/plots/plots.tsx";
import { StageInput } from "../player/stage/stage-input.tsx";
import { StageTools } from "../player/stage/stage-tools.tsx";
import { StageView } from "../player/stage/stage-view.tsx";
import { Timeline } from "../player/transport/timeline.tsx";
import { BACK, FORWARD, PlayButton, SpeedPicker } from "../player/transport/transport.tsx";
import { ValueRow } from "../player/values/value-row.tsx";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Lazy } from "../ui/lazy.tsx";
import { Magnification } from "../ui/magnification.ts";
import { Blank } from "./blank.tsx";
import { Chooser } from "./chooser.tsx";
import { type Cues, createCues } from "./cues.ts";
import { usePresenting } from "./entry.tsx";
import { useSideFigures } from "./figures.ts";
import { useFullScreenExit, useMagnification } from "./screen.ts";
import { chosenSliders, PRESENT } from "./setting.ts";
import { useClicker } from "./use-clicker.ts";

const CROSS = "M6 6l12 12M18 6 6 18";
const loadAnswers = () => import("../player/answers/answer-list.tsx");

function Side({ store }: { store: PlotStore }) {
  const { doc, view } = usePlayer();
  const { id, title, load } = useSideFigures().shown;
  if (load) {
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long figure must scroll by keyboard
      <section key={id} class="present-side present-topic" data-figure={id} aria-label={title} tabIndex={0}>
        <Lazy load={load} />
      </section>
    );
  }
  const plots = view.get(PRESENT).plots.flatMap((place) => {
    const layout = store.layouts.value[place];
    return layout ? <Plot key={`${doc.generation.value} ${place}`} store={store} layout={layout} /> : [];
  });
  if (plots.length === 0) return null;
  return (
    <section class="present-side" aria-label={title}>
      <PlotGrid key={plots.map(({ key }) => key).join()} store={store}>
        {plots}
      </PlotGrid>
    </section>
  );
}

function Sliders() {
  const player = usePlayer();
  const sliders = chosenSliders(player);
  if (sliders.length === 0) return null;
  return (
    <section
      class="present-values"
      aria-label="Values"
      data-count={sliders.length}
      key={player.doc.generation.value}
    >
      {sliders.map((slider) => (
        <ValueRow key={slider.item.name} {...slider} compact />
      ))}
    </section>
  );
}

/** The clicker's two buttons, each saying what it will do. */
function CueButtons({ cues }: { cues: Cues }) {
  const [previous, next] = [cues.previousText.value, cues.nextText.value];
  return (
    <div class="present-cues">
      <Button kind="quiet" label={`Previous: ${previous}`} icon={BACK} onClick={cues.previous}>
        <span>{previous}</span>
      </Button>
      <Button kind="quiet" label={`Next: ${next}`} onClick={cues.next}>
        <span>{next}</span>
        <Icon path={FORWARD} />
      </Button>
    </div>
  );
}

/** The scenario as a slide for a lecture hall. */
export default function Present() {
  const player = usePlayer();
  const presenting = usePresenting();
  const main = useRef<HTMLElement>(null);
  const store = usePlotStore();
  const cues = useMemo(() => createCues(player), [player]);
  const blank = useSignal(false);
  const magnify = useMagnification();
  const hasAnswers = useShowsAnswers();
  const { description, answers } = player.view.get(PRESENT);
  useFullScreenExit();
  useClicker(cues, blank);
  useLayoutEffect(cues.start, [cues]);
  useLayoutEffect(() => main.current?.focus(), []);

  function leave() {
    presenting.value = false;
  }

  return (
    <Magnification.Provider value={magnify}>
      <main class="present" aria-label="Presentation" tabIndex={-1} ref={main}>
        <div class="present-figure">
          <Caption titleOnly={!description} />

          <div class="present-stage">
            <StageView>
              <StageInput />
            </StageView>
            <StageTools />
          </div>
          {hasAnswers && answers && <Lazy load={loadAnswers} />}
          <Notices />
        </div>
        <Side store={store} />
        <Sliders />
        <fieldset class="present-controls transport" aria-label="Playback">
          <PlayButton />
          <Timeline />
          <SpeedPicker />
          <CueButtons cues={cues} />
          <div class="transport-buttons">
            <Chooser store={store} />
            <Button kind="quiet" label="Stop presenting" icon={CROSS} onClick={leave} />
          </div>
        </fieldset>
        <Blank blank={blank} />
      </main>
    </Magnification.Provider>
  );
}
