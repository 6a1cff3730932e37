import type { ScenarioError } from "../../../../src/package/errors.ts";
import { Button } from "../../../ui/button.tsx";
import { declare, type Role, type UnknownName } from "../draft/faults.ts";
import { asEquations, nameOf, rowsAt } from "../draft/sheet.ts";
import { useEditor } from "../use-editor.ts";

interface OffersProps {
  error: ScenarioError;
  unknowns: UnknownName[];
  /** The box that the focus goes back to. */
  from: string;
  /** A likelier mend stands before these. */
  second: boolean;
}

/** Buttons that declare a formula's unknown names. */
export function Offers({ error, unknowns, from, second }: OffersProps) {
  const editor = useEditor();
  const open = unknowns.filter(({ name }) => !editor.names.value.includes(name));
  const constants = open.filter(({ moves }) => !moves).map(({ name }) => name);
  const [first] = open;

  function accept(names: string[], role: Role) {
    editor.change((sheet) => names.reduce((changed, name) => declare(changed, name, role), sheet));
    const row = rowsAt(editor.sheet.peek() ?? {}, "model.definitions")
      .map(nameOf)
      .indexOf(names[0] ?? "");
    editor.wanted.value = role === "definition" ? `model.definitions[${row}].formula` : from;
  }

  function moveToEquations() {
    editor.change(asEquations);
    editor.wanted.value = "model.equations[0].equation";
  }

  if (error.code === "equation") {
    return (
      <div class="offers">
        <Button kind="primary" onClick={moveToEquations}>
          Move it to the equations
        </Button>
      </div>
    );
  }
  const { toDefine } = error;
  if (toDefine.length > 0) {
    return (
      <div class="offers">
        <Button kind="primary" onClick={() => accept(toDefine, "definition")}>
          Define {toDefine.join(" and ")}
        </Button>
      </div>
    );
  }
  if (!first) return null;
  const together = constants.length > 1 && !second;
  const role = first.moves ? "coordinate" : "parameter";
  return (
    <div class="offers">
      {together && (
        <Button kind="primary" onClick={() => accept(constants, "parameter")}>
          Make {constants.slice(0, -1).join(", ")} and {constants.at(-1)} parameters
        </Button>
      )}
      <Button kind={together || second ? "plain" : "primary"} onClick={() => accept([first.name], role)}>
        Make {first.name} a {role}
      </Button>
      {from.startsWith("model.equations") && (
        <Button onClick={() => accept([first.name], "state")}>Make {first.name} a state</Button>
      )}
      <Button onClick={() => accept([first.name], "definition")}>Define {first.name}</Button>
    </div>
  );
}
