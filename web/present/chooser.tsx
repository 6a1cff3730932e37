import "./chooser.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useShowsAnswers } from "../player/answers/shown.ts";
import { usePlayer } from "../player/context.tsx";
import type { PlotStore } from "../player/plots/plot-store.ts";
import { useDismiss } from "../player/stage/use-dismiss.ts";
import { Icon } from "../ui/icon.tsx";
import { Segments } from "../ui/segments.tsx";
import { Subscripted } from "../ui/subscripted.tsx";
import { symbolText } from "../ui/symbols.ts";
import { useSideFigures } from "./figures.ts";
import { allSliders, changePresent, chosenSliders, MOST, PRESENT } from "./setting.ts";

const KNOBS =
  "M4 8h9M17 8h3M15 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4M4 16h3M11 16h9M9 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4";
/** A family can have a thousand members. Later ones can still be named in the view. */
const MOST_LISTED = 60;

const KEYS = [
  ["Page Down, →", "next"],
  ["Page Up, ←", "previous"],
  ["Space", "play or pause"],
  ["F5", "start over"],
  ["B or .", "blank"],
  ["Esc", "leave"],
];

interface CheckProps {
  checked: boolean;
  disabled?: boolean;
  onFlip(): void;
  children: ComponentChildren;
}

function Check({ checked, disabled, onFlip, children }: CheckProps) {
  return (
    <label>
      <input type="checkbox" checked={checked} disabled={disabled} onChange={onFlip} />
      <span>{children}</span>
    </label>
  );
}

interface ChecklistProps<Key> {
  title: string;
  items: { key: Key; text: string }[];
  chosen: Key[];
  most: number;
  onChoose(chosen: Key[]): void;
}

function Checklist<Key>({ title, items, chosen, most, onChoose }: ChecklistProps<Key>) {
  if (items.length === 0) return null;
  const keys = items.map(({ key }) => key);
  const full = keys.filter((key) => chosen.includes(key)).length >= most;
  const flip = (flipped: Key) => onChoose(keys.filter((key) => chosen.includes(key) !== (key === flipped)));
  return (
    <fieldset>
      <legend class="section-title">
        {title}
        {items.length > most && `, up to ${most}`}
      </legend>
      {items
        .filter(({ key }, i) => i < MOST_LISTED || chosen.includes(key))
        .map(({ key, text }) => (
          <Check
            key={key}
            checked={chosen.includes(key)}
            disabled={full && !chosen.includes(key)}
            onFlip={() => flip(key)}
          >
            <Subscripted text={text} />
          </Check>
        ))}
    </fieldset>
  );
}

function Choices({ store }: { store: PlotStore }) {
  const player = usePlayer();
  const settings = player.view.get(PRESENT);
  const hasAnswers = useShowsAnswers();
  const { all, shown, show } = useSideFigures();
  const option = (key: "description" | "answers" | "stops", text: string) => (
    <Check checked={settings[key]} onFlip={() => changePresent(player, { [key]: !settings[key] })}>
      {text}
    </Check>
  );
  return (
    <div class="card">
      {all.length > 1 && (
        <Segments
          label="Beside the stage"
          names={all.map(({ title }) => title)}
          chosen={shown.title}
          onChoose={(chosen) => show(all.find(({ title }) => title === chosen) ?? shown)}
        />
      )}
      <Checklist
        title="Sliders"
        items={allSliders(player).map(({ item }) => ({
          key: item.name,
          text: item.label ? `${item.label}, ${symbolText(item)}` : symbolText(item),
        }))}
        chosen={chosenSliders(player).map(({ item }) => item.name)}
        most={MOST.sliders}
        onChoose={(sliders) => changePresent(player, { sliders })}
      />
      <div>
        <Checklist
          title="Plots"
          items={shown.load ? [] : store.layouts.value.map(({ title }, key) => ({ key, text: title }))}
          chosen={settings.plots}
          most={MOST.plots}
          onChoose={(plots) => changePresent(player, { plots })}
        />
        <fieldset>
          <legend class="section-title">Also</legend>
          {player.run.description.value?.description && option("description", "Description")}
          {hasAnswers && option("answers", "Answers")}
          {option("stops", "Pause at events")}
        </fieldset>
        <dl aria-label="Keys">
          {KEYS.flatMap(([keys, action]) => [<dt key={keys}>{keys}</dt>, <dd key={action}>{action}</dd>])}
        </dl>
      </div>
    </div>
  );
}

/** A menu of what is on the slide. Each choice shows at once. */
export function Chooser({ store }: { store: PlotStore }) {
  const menu = useRef<HTMLDetailsElement>(null);
  useDismiss(menu);
  return (
    <details class="present-chooser" ref={menu}>
      <summary
        class="button button-quiet button-icon"
        aria-label="Choose what to show"
        title="Choose what to show"
      >
        <Icon path={KNOBS} />
      </summary>
      <Choices store={store} />
    </details>
  );
}
