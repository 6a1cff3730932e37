// What only some scenarios need of the compact player: see `needsExtras`. It is a script of its own, which shares
// the player's modules, so its parts import and use the store like any other component.

import AnswerList from "../../player/answers/answer-list.tsx";
import { useShowsAnswers } from "../../player/answers/shown.ts";
import { usePlayer } from "../../player/context.tsx";
import { Marking } from "../../player/marking/marking.tsx";
import { useMeasured } from "../../player/measured/points.ts";
import { announce } from "../messages.ts";

/** Stands between the stage and the controls. */
export function Extras() {
  const { doc } = usePlayer();
  const showsAnswers = useShowsAnswers();
  useMeasured();
  return (
    <div class="embed-extras" key={doc.generation.value}>
      {showsAnswers && <AnswerList />}
      <Marking compact onMark={(mark) => announce("marked", mark)} />
    </div>
  );
}
