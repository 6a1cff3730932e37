import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";
import { formatLink, parseLink } from "../../src/package/link.ts";
import { applyLink, shortestLink } from "../../src/package/link-scenario.ts";
import { createDocument } from "../../web/store/document.ts";
import { labelsOf } from "../../web/store/kept-labels.ts";
import { KEPT, keptScenario } from "../../web/store/kept-values.ts";
import { soak } from "../soak/soak.ts";

const engine = await load();
const valuesOf = (scenario) => {
  const { parameters, initial } = engine.open(scenario).description;
  return [...parameters, ...initial].map(({ value }) => value);
};

soak("kept runs hold their values through edits, undo and a link", { quick: 4, long: 100 }, (random) => {
  const base = { model: "elastic-pendulum" };
  const { parameters, initial } = engine.open(base).description;
  const doc = createDocument(base);
  const truths = [];
  for (let round = 0; round < 4; round++) {
    truths.push(valuesOf(doc.scenario.value));
    doc.edit((now) => ({ ...now, view: { kept: [...(now.view?.kept ?? []), {}] } }));
    for (let edit = 0; edit < 2; edit++) {
      const group = random.pick(["parameters", "initial"]);
      const { name, value } = random.pick({ parameters, initial }[group]);
      doc.edit((now) => engine.read(now, { [group]: { [name]: value + random.between(0.01, 0.1) } }));
    }
    if (round === 2) doc.undo();
  }
  const linked = applyLink(engine, base, parseLink(formatLink(shortestLink(engine, doc.scenario.value))));
  const kept = KEPT.read(linked.view.kept).map((values) => valuesOf(keptScenario(linked, values)));
  assert.deepEqual(kept, truths);
});

test("a label names what was changed, and not what follows from that", () => {
  const scenario = engine.presets()["gallery/cliff-throw"];
  const labels = (...runs) => {
    const compared = runs.map((values) => {
      const run = keptScenario(scenario, values);
      return { values, solver: run.solver, description: engine.open(run).description };
    });
    return labelsOf(compared, engine.open(scenario).description, "deg");
  };
  const low = { parameters: { alpha: "30 deg" } };
  assert.deepEqual(labels(low, { ...low, label: "Low" }), { live: "α = 50°", kept: ["α = 30°", "Low"] });
  assert.deepEqual(labels(low, { parameters: { v: 9 } }).kept, ["α = 30°, v = 15 m/s", "α = 50°, v = 9 m/s"]);
  assert.deepEqual(labels(low, { parameters: { v: 9, h: 2, g: 8 } }, {}), {
    live: "",
    kept: ["α = 30°", "v = 9 m/s, h = 2 m, …", "Run 3"],
  });
  assert.match(labels({ solver: { method: "euler", step: 0.1 } }).kept[0], /Euler, step 0.1 s$/);
});
