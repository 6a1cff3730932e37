import "./search-bar.css";
import type { Query } from "./search.ts";
import { LEVELS, SUBJECTS } from "./subjects.ts";

interface ChoiceProps {
  label: string;
  all: string;
  titles: [id: string, title: string][];
  value: string;
  onChoose(id: string): void;
}

function Choice({ label, all, titles, value, onChoose }: ChoiceProps) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      <option value="">{all}</option>
      {titles.map(([id, title]) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
}

interface SearchBarProps {
  query: Query;
  found: number;
  onChange(change: Partial<Query>): void;
}

export function SearchBar({ query, found, onChange }: SearchBarProps) {
  return (
    <search class="gallery-search">
      <input
        type="text"
        inputMode="search"
        aria-label="Search"
        placeholder="Search: Atwood, drag, precession…"
        value={query.words}
        onInput={(event) => onChange({ words: event.currentTarget.value })}
      />
      <Choice
        label="Topic"
        all="All topics"
        titles={Object.entries(SUBJECTS).map(([id, { title }]) => [id, title])}
        value={query.topic}
        onChoose={(topic) => onChange({ topic })}
      />
      <Choice
        label="Level"
        all="All levels"
        titles={Object.entries(LEVELS)}
        value={query.level}
        onChoose={(level) => onChange({ level })}
      />
      <label>
        <input
          type="checkbox"
          checked={query.onlyProblems}
          onChange={(event) => onChange({ onlyProblems: event.currentTarget.checked })}
        />
        Problems only
      </label>
      <p role="status">{found} found</p>
    </search>
  );
}
