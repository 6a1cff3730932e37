import { useComputed } from "@preact/signals";
import { ASK } from "../../store/ask.ts";
import { fieldsOf } from "../../store/view.ts";
import { usePlayer } from "../context.tsx";

/** Whether there are answers to show: the scenario has some, and no student is being asked for one. */
export function useShowsAnswers(): boolean {
  const { doc, view } = usePlayer();
  return useComputed(() => Object.keys(fieldsOf(doc.scenario.value.answers)).length > 0 && !view.get(ASK))
    .value;
}
