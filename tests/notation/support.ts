import assert from "node:assert/strict";
import { at, engine } from "../engine/support.ts";

const COORDINATES = ["x", "y", "theta", "phi", "theta1", "theta2"];
const PARAMETERS = {
  m: 1.3,
  g: 9.8,
  l: 0.7,
  k: 2.1,
  a: 0.4,
  omega: 1.9,
  m1: 0.6,
  m_2: 2.3,
  l1: 1.1,
  x_cm: 0.2,
};

/** A model in which all moves, with the text as its definition `probe`. */
export const probing = (text, { parameters = {}, definitions = {} } = {}) => ({
  model: {
    coordinates: COORDINATES,
    parameters: { ...PARAMETERS, ...parameters },
    definitions: { ...definitions, probe: text },
    lagrangian: COORDINATES.map((q) => `${q}'^2 - ${q}^2`).join(" + "),
  },
  initial: Object.fromEntries(
    COORDINATES.flatMap((q, i) => [
      [q, 0.3 + i / 7],
      [`${q}_dot`, 0.9 - i / 4],
    ]),
  ),
});

export const probeOf = (scenario) => at(scenario, 0.37, ["probe"]).probe;

/** The text must translate to a formula with the value of `meant`, which is in our language. */
export function readsAs(text, meant, more = {}) {
  const translated = engine.translate(probing(text, more));
  const [found, wanted] = [probeOf(translated), probeOf(probing(meant, more))];
  assert.ok(
    Math.abs(found - wanted) <= 1e-11 * Math.abs(wanted),
    `${text} became ${translated.model.definitions.probe}, which is not ${meant}`,
  );
}

export function refusalOf(scenario) {
  let translated = scenario;
  try {
    translated = engine.translate(scenario);
  } catch (error) {
    assert.equal(error.name, "ScenarioError");
    return error;
  }
  assert.fail(`this was not refused: ${JSON.stringify(translated.model.definitions ?? translated.model)}`);
}

/** Lines of `text ⇒ formula ⇒ ...`. */
export const rowsOf = (table) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.split("⇒").map((cell) => cell.trim()));
