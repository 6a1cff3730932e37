import assert from "node:assert/strict";
import { test } from "node:test";
import { madeUpReadings, TRUTH } from "../gallery/made-up-readings.ts";
import { assertMeetsWcag } from "./accessible.ts";
import { download, fill } from "./export-support.ts";
import { box, button, linkTo, settle, useSite } from "./site.ts";

const open = useSite();
const PRESET = "#preset=gallery/pendulum-lab";
const GUESS = {
  model: {
    coordinates: [{ name: "theta", unit: "rad", label: "Angle" }],
    parameters: {
      g: { value: 8, unit: "m/s^2" },
      l: { value: 0.8, unit: "m" },
      b: { value: 0.1, unit: "1/s" },
    },
    lagrangian: "l^2*theta_dot^2/2 + g*l*cos(theta)",
    dissipation: "b*l^2*theta_dot^2/2",
  },
  initial: { theta: 0.6 },
  duration: 8,
  view: { plots: [{ y: ["theta_dot"] }] },
};

/** As a German spreadsheet saves it, in milliseconds and degrees. */
const spreadsheet = (rows) =>
  ["Pendel 3", "Zeit (ms);Winkel (°)", ...rows.map(([t, angle]) => `${Math.round(1000 * t)};${angle}`)]
    .join("\r\n")
    .replaceAll(".", ",");

const tab = (page, name) => page.getByRole("tab", { name });
const panel = (page) => page.locator("#panel-data");
const formulaBox = (page, header) => page.getByRole("combobox", { name: `Formula for ${header}` });
const tick = (page, name) => page.locator(`.data-ticks [data-name="${name}"] input`);
const points = (page) => page.locator(".legend li", { hasText: "measured" });

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.locator(".stage-canvas").dispatchEvent("drop", { dataTransfer });
}

async function fitted(page, name) {
  const text = await page.locator(`.data-values [data-name="${name}"] dd`).innerText();
  const [, value, error, unit] = /^(\S+) ± (\S+) ?(.*)/.exec(text) ?? assert.fail(text);
  return { value: Number(value), error: Number(error), unit };
}

async function assertFound(page, name, truth, unit) {
  const found = await fitted(page, name);
  assert.equal(found.unit, unit);
  assert.ok(
    Math.abs(found.value - truth) < 3 * found.error && found.error < 0.03 * truth,
    JSON.stringify(found),
  );
  return found.value;
}

test("a dropped file leads to a fitted value, which is adopted, undone, and found again from the link", async () => {
  const page = await open(linkTo(GUESS));
  const sent = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await drop(page, "pendel.csv", spreadsheet(madeUpReadings()));
  assert.equal(await formulaBox(page, "Winkel (°)").inputValue(), "theta");
  assert.match(await panel(page).innerText(), /line 1.*Pendel 3/);
  await points(page).waitFor();
  assert.equal(await page.locator(".plot").count(), 2);

  for (const name of ["g", "b", "theta"]) await tick(page, name).check();
  await button(page, "Fit").click();
  const g = await assertFound(page, "g", TRUTH.g, "m/s²");
  await assertFound(page, "theta", TRUTH.theta, "rad");
  assert.match(await page.locator(".data-residuals").innerText(), /rms 0\.01\d rad, 161 readings/);
  await assertMeetsWcag(page, "main");

  await button(page, "Use these values").click();
  await tab(page, "Values").click();
  await settle(page);
  assert.ok(Math.abs(Number(await box(page, "g").inputValue()) - g) < 0.001);
  await button(page, "Undo").click();
  await settle(page);
  assert.equal(await box(page, "g").inputValue(), "8");
  assert.deepEqual(sent, []);

  await button(page, "Share").click();
  await drop(page, "class.csv", "Name,g\nAda,9\n");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await points(await open(`${link}&embed=1`)).waitFor();
  const again = await open(link);
  await points(again).waitFor();
  await button(again, "Fit").click();
  assert.equal((await fitted(again, "g")).value, g);
  assert.equal(await page.locator(".data-title").innerText(), "pendel.csv");
});

test("by keyboard: a pasted table's faults have their lines, its text stays text, and it is fitted", async () => {
  const page = await open(linkTo(GUESS), { permissions: ["clipboard-read", "clipboard-write"] });
  const paste = async (text) => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press("ControlOrMeta+V");
  };
  await tab(page, "Values").focus();
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  await button(page, "Choose a file…").waitFor();
  for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  await paste("t,x\n0,1\n1,2,3\n");
  assert.match(await panel(page).getByRole("alert").innerText(), /cannot be read: line 3/);
  const pasteBox = page.getByRole("textbox", { name: "Paste a table" });
  assert.equal(await pasteBox.inputValue(), "t,x\n0,1\n1,2,3\n");

  const name = "<img src=x id=injected>";
  const rows = madeUpReadings().map(
    ([t, angle], i) => `${t}\t${(angle * Math.PI) / 180}\t${i === 5 ? "oops" : i}`,
  );
  await page.keyboard.press("ControlOrMeta+A");
  await paste([`t\t${name}\tFrame`, ...rows].join("\n"));
  await panel(page)
    .getByText(/Not used:.*line 7/)
    .waitFor();
  assert.equal(await page.locator("#injected").count(), 0);

  await formulaBox(page, name).pressSequentially("thet\n");
  assert.match(await panel(page).getByRole("alert").innerText(), /thet/);
  await page.keyboard.type("a\n");
  await points(page).waitFor();
  for (const key of ["Tab", "Space", "Tab", "Tab", "Space", "Tab", "Space"]) await page.keyboard.press(key);
  await page.getByRole("textbox", { name: "Fit until" }).fill("4");
  await page.keyboard.press("Enter");
  await button(page, "Fit").press("Enter");
  await assertFound(page, "g", TRUTH.g, "m/s²");
  assert.match(await page.locator(".data-residuals").innerText(), /81 readings/);
});

test("by touch on a phone: a chosen file keeps the choices, and g cannot be told from l", async () => {
  const phone = {
    viewport: { width: 320, height: 700 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  };
  const page = await open(PRESET, phone);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a file…").tap(),
  ]);
  const text = ["Time (s),Angle (deg)", ...madeUpReadings(81)].join("\n");
  await chooser.setFiles({ name: "second run.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.getByRole("heading", { name: "second run.csv" }).waitFor();
  await button(page, "Fit").tap();
  await assertFound(page, "theta", 40, "°");
  await tick(page, "l").tap();
  await page.locator(".data-values").waitFor({ state: "detached" });
  await button(page, "Fit").tap();
  await page.locator(".data-values").waitFor();
  assert.match(await panel(page).innerText(), /cannot tell .*g.*l.* apart/);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  await assertMeetsWcag(page, "main");
});

test("a fit that does not converge says so, and gives no uncertainty", async () => {
  const page = await open(`${PRESET}&view.data.vary=["b"]`);
  await button(page, "Fit").click();
  await page.getByText("No best fit was found.").waitFor();
  assert.match(await panel(page).innerText(), /did not converge/);
  assert.doesNotMatch(await panel(page).innerText(), /±/);
});

test("an exported plot has the points, on the curve that made them, in degrees too", async () => {
  const page = await open(`${PRESET}&p.g=9.81&p.b=0.15&i.theta=40deg`);
  await fill(page, "Plot", { Format: "svg", Width: 600, Height: 360 });
  const svg = String((await download(page)).bytes);
  assert.match(svg, /θ \(°\)/);
  assert.match(svg, /θ, measured/);
  const dots = [...svg.matchAll(/M([\d.]+) ([\d.]+)h3v3/g)].map(([, x, y]) => [
    Number(x) + 1.5,
    Number(y) + 1.5,
  ]);
  assert.equal(dots.length, 161);
  const curve = [...svg.matchAll(/L([\d.]+) ([\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
  for (const [x, y] of dots) assert.ok(curve.some(([u, v]) => Math.hypot(u - x, v - y) < 9));
});

test("a large table stays out of the link and says so, and its fit can be stopped", async () => {
  const page = await open(linkTo(GUESS));
  const text = spreadsheet(madeUpReadings(30_000, 0.002));
  await drop(page, "long.txt", text);
  await page.getByText("This table is too large to travel.").waitFor();
  await points(page).waitFor();
  await tick(page, "g").check();
  // Both before the next frame, however quick the fit is.
  await button(page, "Fit").evaluate(async (fit) => {
    fit.click();
    await Promise.resolve();
    fit.click();
  });
  await page.getByText("Stopped, with no result.").waitFor();

  await button(page, "Share").click();
  await page.getByRole("dialog").getByText("The readings are left out.").waitFor();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.ok(link.length < 2000);
  const again = await open(link);
  await again.getByText("The readings are not here.").waitFor();
  assert.equal(await points(again).count(), 0);
  await drop(again, "long.txt", text);
  await points(again).waitFor();
  assert.ok(await tick(again, "g").isChecked());
});

test("a dropped scenario opens whatever its file is called, and a homework link still takes a table", async () => {
  const page = await open(PRESET);
  const view = { embed: { locked: ["l"] } };
  await drop(page, "saved.txt", `// mine\n${JSON.stringify({ ...GUESS, title: "Dropped", view })}`);
  await page.getByRole("heading", { level: 1, name: "Dropped" }).waitFor();
  await drop(page, "pendel.csv", spreadsheet(madeUpReadings()));
  await tick(page, "g").waitFor();
  assert.equal(await tick(page, "l").count(), 0);
});
