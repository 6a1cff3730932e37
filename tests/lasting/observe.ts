// What each kind of frozen input gives today: a part that must stay `exact`, and one that must stay `near`.

import { load, parseLink, resolveLink, ScenarioError } from "least-action";
import type { Browser } from "playwright-core";
import { launchChromium, type StaticServer, serveFolder, siteDir } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";

export const engine = await load();

function describe(scenario) {
  const motion = engine.open(scenario);
  motion.dispose();
  return motion.description;
}

/** The first second at most, in which chaos has no time to magnify rounding. */
function opening(scenario) {
  const duration = Math.min(1, describe(scenario).duration / 10);
  const { columns, events, end } = engine.run({ ...engine.read(scenario), duration }, { samples: 3 });
  return { columns, events, end };
}

const valuesOf = (items) => Object.fromEntries(items.map(({ name, value }) => [name, value]));

function model(name) {
  const { parameters, initial, duration, defaultColumns, columns } = describe({ model: name });
  const near = {
    parameters: valuesOf(parameters),
    initial: valuesOf(initial),
    units: Object.fromEntries(columns.map((column) => [column.name, column.unit])),
    ...opening({ model: name }),
  };
  return { exact: { duration, defaultColumns }, near };
}

function sameRun(first, second) {
  const [a, b] = [first, second].map((scenario) => JSON.stringify(engine.run(scenario)));
  return a === b;
}

async function link(text) {
  const { time, embed, unknown } = parseLink(text);
  const fileNamed = async (src) => ({ model: "elastic-pendulum", title: src });
  const scenario = await resolveLink(engine, parseLink(text), fileNamed);
  return { exact: { scenario, time, embed, unknown }, near: opening(scenario) };
}

function call([method, ...args]) {
  try {
    return { near: engine[method](...args) };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return { exact: { refused: error.field } };
  }
}

function ofMotion([method, scenario, times]) {
  const motion = engine.open(scenario);
  motion.advance(Math.max(...times));
  const near = engine[method](motion, times);
  motion.dispose();
  return { near };
}

/** What the theory's calls say of the mechanics. How they sample a curve or typeset a line may change. */
const THEORY = {
  trial(scenario, path) {
    const paths = engine.trialPaths(scenario);
    const { action, trueAction, excess, handles } = paths.trial(path);
    const result = { action, trueAction, excess, handles, foci: paths.foci, gradient: paths.gradient(path) };
    paths.dispose();
    return result;
  },
  potential(scenario) {
    const { energy, cyclic, forces, curve } = engine.potential(scenario);
    return { energy, cyclic, forces, equilibria: curve.equilibria, turningPoints: curve.turningPoints };
  },
  derivation(scenario, chosen) {
    const { coordinates, coordinate, given, steps } = engine.derivation(scenario, chosen);
    return { coordinates, coordinate, lines: [...given, ...steps].map(({ lines }) => lines.length) };
  },
};

async function command({ words, stdin }) {
  const { status, stdout } = await runCli(words, stdin);
  if (words.includes("json") || words[0] === "check") return { exact: { status }, near: JSON.parse(stdout) };
  const [heading, ...rows] = stdout.trim().split(/\r?\n/);
  const cell = (text) => (text === "" || Number.isNaN(Number(text)) ? text : Number(text));
  return { exact: { status, heading }, near: rows.map((row) => row.split(",").map(cell)) };
}

let site: { server: StaticServer; browser: Browser } | undefined;

async function withPage(work) {
  site ??= { server: await serveFolder(siteDir), browser: await launchChromium() };
  const page = await site.browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  return work(page, site.server.url).finally(() => page.close());
}

export async function closeBrowser() {
  await site?.browser.close();
  await site?.server.close();
}

/** Opens the newest draft of a browser's storage, and reads it back from the editor. */
const draft = (storage) =>
  withPage(async (page, url) => {
    await page.addInitScript((items) => Object.assign(localStorage, items), storage);
    await page.goto(url);
    await page.getByRole("tab", { name: "Edit", exact: true }).click();
    const first = page.locator(".draft-open").first();
    await page.locator(".fold-toggle", { hasText: /^Drafts/ }).waitFor();
    if (!(await first.isVisible())) await page.locator(".fold-toggle", { hasText: /^Drafts/ }).click();
    await first.click();
    await page.getByRole("button", { name: "JSON", exact: true }).click();
    const text = await page.getByRole("textbox", { name: "The scenario as JSON" }).inputValue();
    return { exact: { text }, near: opening(text) };
  });

/** A course page: it sends each request once the last is answered, and keeps all that it hears. */
const HOST = `new Promise((resolve) => {
  const heard = [];
  addEventListener("message", ({ data, source }) => {
    heard.push(data);
    if (heard.length > requests.length) resolve(heard);
    else source.postMessage(requests[heard.length - 1], "*");
  });
  document.body.append(Object.assign(document.createElement("iframe"), { src }));
})`;

const messages = ({ link, requests }) =>
  withPage(async (page, url) => {
    await page.goto(`${url}THIRD_PARTY_NOTICES.md`);
    await page.evaluate((given) => Object.assign(window, given), { src: url + link, requests });
    return { near: await page.evaluate(HOST) };
  });

export const OBSERVERS = {
  models: model,
  presets: (name) => ({ exact: engine.presets()[name], near: opening(engine.presets()[name]) }),
  defaults: ({ omitted, written }) => ({ exact: sameRun(omitted, written) }),
  links: link,
  files: (base64) => ({ near: opening(Buffer.from(base64, "base64")) }),
  calls: call,
  motions: ofMotion,
  theory: ([name, ...args]) => ({ near: THEORY[name](...args) }),
  commands: command,
  drafts: draft,
  messages,
};
