import { numberIn } from "./explore-support.ts";

export const CLIFF = "#preset=gallery/cliff-throw";
export const PHONE = { viewport: { width: 380, height: 760 }, hasTouch: true, isMobile: true };

/** The preset's throw, in closed form. */
export function parabola({ degrees = 50, v = 15, h = 10 } = {}) {
  const [g, alpha] = [9.81, (degrees * Math.PI) / 180];
  const [across, up] = [v * Math.cos(alpha), v * Math.sin(alpha)];
  const down = Math.sqrt(up ** 2 + 2 * g * h);
  const flight = (up + down) / g;
  return { flight, range: across * flight, top: h + up ** 2 / (2 * g), dive: Math.atan2(down, across) };
}

export const answerText = (page, name) =>
  page.locator(`.answers[data-current="true"] [data-answer="${name}"] dd`).innerText();
export const answerOf = async (page, name) => numberIn(await answerText(page, name));
