// Runs unchanged in Node and in browsers: the page's own playback, with the frames' times made up.

import { signal } from "@preact/signals";
import { createClock, SPEED } from "../../web/store/clock.ts";
import { createDocument } from "../../web/store/document.ts";
import type { Job } from "../../web/store/jobs.ts";
import { startPlayback } from "../../web/store/playback.ts";
import { createRun } from "../../web/store/run.ts";
import { createView } from "../../web/store/view.ts";

export const END = 100;
/** By these times a motion has filled its 8 MB of steps, so going back to END replays from a checkpoint. */
const FAR = { "double-spherical-pendulum/chaotic": 170, "jack-in-a-box/shaken": 800 };
export const PRESETS = Object.keys(FAR);

/** Each value's 64 bits, in hexadecimal. */
export function bitsOf(columns) {
  const hex = (values) => new BigUint64Array(Float64Array.from(values).buffer)[0].toString(16);
  return Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, hex(values)]));
}

async function openPlayer(engine, scenario) {
  const doc = createDocument(scenario);
  const view = createView(doc);
  const run = createRun(engine, doc);
  const clock = createClock(run, view);
  let job: Job;
  let now = 0;
  const jobs = {
    start(started) {
      job = started;
    },
  };
  const stop = startPlayback({ doc, run, clock, jobs }, signal(true));
  while (!run.motion.value && !run.error.value) {
    job(0, now);
    await new Promise((resume) => setTimeout(resume));
  }
  const shown = (columns) => run.motion.value.sample([clock.time.value], columns);

  function frame(milliseconds, budget) {
    now += milliseconds;
    job(budget, now);
    if (run.error.value || run.stopped.value) throw run.error.value ?? new Error(run.stopped.value);
    shown([run.description.value.coordinates[0].name]);
  }

  return {
    play(until, { speed, gaps, budget }) {
      view.set(SPEED, speed);
      clock.play();
      for (let i = 0; clock.time.value < until; i++) frame(gaps[i % gaps.length], budget);
      clock.pause();
    },
    seek(time) {
      clock.seek(time);
      while (run.reached.value < time) frame(16, 9);
      frame(16, 9);
      return shown(run.description.value.defaultColumns);
    },
    close() {
      stop();
      run.dispose();
    },
  };
}

const VIEWINGS = {
  "real time at 60 frames a second": (player) => player.play(END, { speed: 1, gaps: [1000 / 60], budget: 9 }),
  "fast, in uneven frames with no time to compute": (player) =>
    player.play(END, { speed: 3.7, gaps: [7, 93, 250, 31], budget: 0 }),
  "scrubbed back, then played at 144 frames a second": (player, far) => {
    for (const time of [far, 3.3, 71.9, 97]) player.seek(time);
    player.play(END, { speed: 0.5, gaps: [1000 / 144], budget: 9 });
  },
};

/** The state at END, by preset and by the way in which it was watched. */
export async function finalStates(engine) {
  const states = {};
  for (const preset of PRESETS) {
    states[preset] = {};
    for (const [name, watch] of Object.entries(VIEWINGS)) {
      const player = await openPlayer(engine, engine.presets()[preset]);
      watch(player, FAR[preset]);
      states[preset][name] = bitsOf(player.seek(END));
      player.close();
    }
  }
  return states;
}
