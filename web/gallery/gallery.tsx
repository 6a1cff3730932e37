import "./gallery.css";
import { useId, useMemo, useState } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import { Button } from "../ui/button.tsx";
import { TextWithTex } from "../ui/tex.tsx";
import { catalogue, type Exhibit, type Group } from "./catalogue.ts";
import { createPainter, type Paint } from "./painter.ts";
import { EVERYTHING, search } from "./search.ts";
import { SearchBar } from "./search-bar.tsx";
import { LEVELS } from "./subjects.ts";
import { Thumbnail } from "./thumbnail.tsx";

function Card({ exhibit, paint }: { exhibit: Exhibit; paint: Paint }) {
  const { title, href, scenario, level, isProblem } = exhibit;
  const paragraphs = (scenario.description ?? "").split(/ (?=Try\b)/);
  return (
    <li class="gallery-card card" data-problem={isProblem}>
      <Thumbnail scenario={scenario} paint={paint} />
      <h4>
        <a href={href}>{title}</a>
      </h4>
      <p class="section-title">
        {[isProblem && "Problem", level && LEVELS[level]].filter(Boolean).join(" · ")}
      </p>
      {paragraphs.map((text) => (
        <p key={text} class="gallery-text">
          <TextWithTex text={text} />
        </p>
      ))}
    </li>
  );
}

function Section({ group, paint }: { group: Group; paint: Paint }) {
  const id = useId();
  return (
    <section class="gallery-group" aria-labelledby={id}>
      <h3 id={id}>{group.title}</h3>
      {group.href && (
        <p>
          {group.summary}{" "}
          <a href={group.href}>
            Open with default values<span class="visually-hidden">: {group.title}</span>
          </a>
        </p>
      )}
      <ul>
        {group.exhibits.map((exhibit) => (
          <Card key={exhibit.href} exhibit={exhibit} paint={paint} />
        ))}
      </ul>
    </section>
  );
}

export default function Gallery() {
  const { engine, jobs } = usePlayer();
  const groups = useMemo(() => catalogue(engine), [engine]);
  const paint = useMemo(() => createPainter(engine, jobs), [engine, jobs]);
  const [query, setQuery] = useState(EVERYTHING);
  const found = search(groups, query);
  return (
    <>
      <SearchBar
        query={query}
        found={found.flatMap(({ exhibits }) => exhibits).length}
        onChange={(change) => setQuery({ ...query, ...change })}
      />
      {found.map((group) => (
        <Section key={group.title} group={group} paint={paint} />
      ))}
      {found.length === 0 && (
        <p class="gallery-nothing">
          Nothing matches. <Button onClick={() => setQuery(EVERYTHING)}>Show everything</Button>
        </p>
      )}
    </>
  );
}
