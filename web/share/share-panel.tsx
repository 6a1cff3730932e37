import "./share-panel.css";
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import { DATA } from "../player/measured/setting.ts";
import { useStillClock } from "../player/use-still-clock.ts";
import { Notice } from "../ui/notice.tsx";
import { Segments } from "../ui/segments.tsx";
import { createEmbedDraft } from "./embed-draft.ts";
import { EmbedForm } from "./embed-form.tsx";
import { HomeworkForm } from "./homework-form.tsx";
import { LinkForm } from "./link-form.tsx";
import { PublicAddress, useSite } from "./public-address.tsx";

const FORMS = { Link: LinkForm, Embed: EmbedForm, Homework: HomeworkForm };
type Kind = keyof typeof FORMS;

export default function SharePanel() {
  const player = usePlayer();
  const draft = useMemo(() => createEmbedDraft(player), [player]);
  const kind = useSignal<Kind>("Link");
  const site = useSite();
  const Form = FORMS[kind.value];
  // The time on offer holds still, and the preview has the processor to itself.
  useStillClock();
  return (
    <>
      <Segments
        label="How to share"
        names={Object.keys(FORMS) as Kind[]}
        chosen={kind.value}
        onChoose={(name) => {
          kind.value = name;
        }}
      />
      {player.run.error.value && (
        <Notice kind="warning" title="The scenario has a mistake.">
          Whoever opens it sees the mistake, and no motion.
        </Notice>
      )}
      {player.view.get(DATA)?.held && (
        <Notice kind="warning" title="The readings are left out.">
          Their table is too large to travel, so send its file as well.
        </Notice>
      )}
      <PublicAddress site={site} />
      <Form site={site} draft={draft} />
    </>
  );
}
