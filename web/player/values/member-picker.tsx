import "./member-picker.css";

interface MemberPickerProps {
  whole: string;
  choices: string[];
  chosen: string;
  onPick(choice: string): void;
}

export function MemberPicker({ whole, choices, chosen, onPick }: MemberPickerProps) {
  return (
    <select
      class="member-picker"
      aria-label={`Member of ${whole}`}
      value={chosen}
      onChange={(event) => onPick(event.currentTarget.value)}
    >
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}
