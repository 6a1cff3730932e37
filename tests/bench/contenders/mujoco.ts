import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runQuietly } from "../../../tools/lib/process.ts";
import { cached } from "../../../tools/toolchain/cache.ts";
import type { Contender, Measurement } from "../contender.ts";
import { timed } from "../timing.ts";

const PACKAGE = "mujoco-js@0.0.7";
const STEP = 0.001;

// MuJoCo refuses a body with no inertia of its own, so each point mass gets a negligible one.
const LINK = `<joint type="hinge" axis="0 1 0"/><inertial pos="0 0 -1" mass="1" diaginertia="1e-12 1e-12 1e-12"/>`;
const chainXml = (links: number, g: number) => `<mujoco>
  <option timestep="${STEP}" integrator="RK4" gravity="0 0 ${-g}"><flag contact="disable"/></option>
  <worldbody><body>${LINK}${`<body pos="0 0 -1">${LINK}`.repeat(links - 1)}${"</body>".repeat(links)}</worldbody>
</mujoco>`;

/** Its angles are each relative to the last. */
function absolute(relative: Float64Array): number[] {
  let total = 0;
  return Array.from(relative, (angle) => {
    total += angle;
    return total;
  });
}

function energyOf(angles: number[], rates: number[], g: number): number {
  let [height, across, up, energy] = [0, 0, 0, 0];
  for (const [i, angle] of angles.entries()) {
    height -= Math.cos(angle);
    across += Math.cos(angle) * rates[i];
    up += Math.sin(angle) * rates[i];
    energy += (across ** 2 + up ** 2) / 2 + g * height;
  }
  return energy;
}

async function loadMujoco() {
  const folder = await cached({
    name: "mujoco",
    key: [PACKAGE],
    title: `Installing ${PACKAGE} (once)`,
    create: async (prefix) => void (await runQuietly("npm", ["install", "--prefix", prefix, PACKAGE])),
  });
  const entry = join(folder, "node_modules", "mujoco-js", "dist", "mujoco_wasm.js");
  return (await import(pathToFileURL(entry).href)).default();
}

/** A chain of unit masses and rods, from rest at these angles from the downward vertical. */
export async function chainInMujoco(angles: number[], g: number, duration: number): Promise<Measurement> {
  const engine = await loadMujoco();
  engine.FS.writeFile("/model.xml", chainXml(angles.length, g));
  const model = engine.MjModel.loadFromXML("/model.xml");
  const data = new engine.MjData(model);
  data.qpos.set(angles.map((angle, i) => angle - (angles[i - 1] ?? 0)));
  const energy = () => energyOf(absolute(data.qpos), absolute(data.qvel), g);
  const before = energy();
  const steps = Math.round(duration / STEP);
  const { seconds } = timed(() => {
    for (let i = 0; i < steps; i++) engine.mj_step(model, data);
  });
  return {
    setup: `${PACKAGE}, RK4 at 1 ms`,
    seconds: [seconds],
    steps,
    energyError: Math.abs(energy() / before - 1),
    finalState: [...absolute(data.qpos), ...absolute(data.qvel)],
  };
}

export const mujoco: Contender = {
  name: "MuJoCo",
  takes: ({ name }) => name === "double-pendulum",
  measure: ({ scenario: { parameters, initial, duration } }) =>
    chainInMujoco([initial.theta1, initial.theta2], parameters.g, duration),
};
